"""The log is indexed for each language that it is searched in, and a request's reason can be an event."""

import sqlalchemy as sa
from alembic import op

revision = "0032"
down_revision = "0031"


def upgrade() -> None:
    op.drop_table("index_progress")
    op.execute("DELETE FROM log_index")
    op.execute("DELETE FROM nights")
    op.create_table(
        "index_progress",
        sa.Column("campaign_id", sa.Text(), sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("language", sa.Text(), primary_key=True),
        sa.Column("catalogue_version", sa.Text(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
    )
    op.add_column("asks", sa.Column("event", sa.JSON(), nullable=True))
