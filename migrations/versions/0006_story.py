"""Game nights, and searching the log."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _campaign() -> sa.Column[str]:
    return sa.Column("campaign_id", sa.Text(), sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "log_marks",
        _campaign(),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "log_volumes",
        _campaign(),
        sa.Column("reader", sa.Text(), primary_key=True),
        sa.Column("first", sa.BigInteger(), primary_key=True),
        sa.Column("last", sa.BigInteger(), nullable=False),
        sa.Column("dice", sa.JSON(), nullable=False),
        sa.Column("vocabulary", sa.Text(), nullable=False),
        sa.Column("lines", sa.Text(), nullable=False),
    )
    if op.get_bind().dialect.name == "postgresql":
        # Every search would spend most of its time decompressing these.
        op.execute("ALTER TABLE log_volumes ALTER vocabulary SET STORAGE EXTERNAL, ALTER lines SET STORAGE EXTERNAL")
    op.create_table(
        "nights",
        _campaign(),
        sa.Column("position", sa.BigInteger(), primary_key=True),
        sa.Column("ordinal", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("until", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("played", sa.Boolean(), nullable=False),
    )
