"""A seat's further devices, its passphrase, and requests to come back to it."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def _of_a_seat() -> list[sa.Column[Any]]:
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return [
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("campaign_id", sa.Text(), campaign, nullable=False, index=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("seat_id", sa.Text(), nullable=False),
    ]


def upgrade() -> None:
    op.add_column("seats", sa.Column("passphrase_hash", sa.Text(), nullable=True))
    op.create_table("devices", *_of_a_seat(), sa.Column("token_hash", sa.Text(), nullable=False, unique=True))
    op.create_table(
        "seat_requests",
        *_of_a_seat(),
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.Column("asker", sa.Text(), nullable=False),
    )
