"""The log's index has a row for each view of an entry. It starts empty, and is filled when a log is next searched."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def _campaign() -> sa.Column[str]:
    return sa.Column("campaign_id", sa.Text(), sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.drop_table("log_volumes")
    op.drop_table("log_marks")
    op.execute("DELETE FROM nights")
    op.create_table("index_progress", _campaign(), sa.Column("position", sa.BigInteger(), nullable=False))
    op.create_table(
        "log_index",
        _campaign(),
        sa.Column("scope", sa.Text(), primary_key=True),
        sa.Column("position", sa.BigInteger(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("author_id", sa.Text()),
        sa.Column("dice", sa.Text()),
        sa.Column("words", sa.Text(), nullable=False),
    )
