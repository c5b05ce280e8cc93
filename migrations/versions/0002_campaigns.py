"""A campaign's call link, and whether it is archived and whole."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("call_link", sa.Text(), nullable=False, server_default=""))
    op.add_column("campaigns", sa.Column("archived", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("campaigns", sa.Column("whole", sa.Boolean(), nullable=False, server_default=sa.true()))
