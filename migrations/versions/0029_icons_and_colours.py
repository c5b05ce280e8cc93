"""Characters' icons, and a colour for each seat and each hero."""

from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"

COLOURS = 100


def _colour_in_order(name: str, left_out: str) -> None:
    """Numbers each campaign's rows, apart from those whose column `left_out` is true."""
    table = sa.table(name, *map(sa.column, ("id", "campaign_id", "position", "colour")), sa.column(left_out))
    query = sa.select(table.c.id, table.c.campaign_id).where(table.c[left_out] == sa.false()).order_by(table.c.position)
    counts, values = Counter[str](), []
    for key, campaign in op.get_bind().execute(query):
        values.append({"key": key, "number": counts[campaign] % COLOURS})
        counts[campaign] += 1
    if values:
        update = table.update().where(table.c.id == sa.bindparam("key")).values(colour=sa.bindparam("number"))
        op.get_bind().execute(update, values)


def upgrade() -> None:
    op.add_column("characters", sa.Column("icon", sa.Text(), nullable=True))
    for name in ("seats", "characters", "entries"):
        op.add_column(name, sa.Column("colour", sa.Integer(), nullable=True))
    _colour_in_order("seats", left_out="display")
    _colour_in_order("characters", left_out="npc")
    op.execute(
        "UPDATE entries SET colour = (SELECT colour FROM seats WHERE seats.id = entries.author_id) "
        "WHERE author_id IS NOT NULL"
    )
