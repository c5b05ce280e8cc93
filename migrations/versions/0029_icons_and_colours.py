"""Characters' icons, and a colour for each seat and each hero."""

from collections import defaultdict
from collections.abc import Iterable

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"

COLOURS, PLAIN_COLOURS = 100, 10

SEATS = sa.table("seats", *map(sa.column, ("id", "campaign_id", "position", "colour", "display")))
CHARACTERS = sa.table("characters", *map(sa.column, ("id", "campaign_id", "position", "colour", "npc", "owner_id")))

Colours = dict[str, dict[str, int]]
"""By campaign, and then by the row's id."""


def _free_colour(taken: Iterable[int], position: int, preferred: Iterable[int] = ()) -> int:
    used = set(taken)
    return next((colour for colour in (*preferred, *range(COLOURS)) if colour not in used), position % COLOURS)


def _seat_colours() -> Colours:
    colours: Colours = defaultdict(dict)
    for seat in op.get_bind().execute(SEATS.select().where(SEATS.c.display == sa.false()).order_by(SEATS.c.position)):
        colours[seat.campaign_id][seat.id] = _free_colour(colours[seat.campaign_id].values(), seat.position)
    return colours


def _hero_colours(seats: Colours) -> Colours:
    """As an import gives them: the player's colour if it is free, or else one that is no seat's."""
    colours: Colours = defaultdict(dict)
    heroes = CHARACTERS.select().where(CHARACTERS.c.npc == sa.false()).order_by(CHARACTERS.c.position)
    for hero in op.get_bind().execute(heroes):
        ranks = {colour: -1 if seat == hero.owner_id else 1 for seat, colour in seats[hero.campaign_id].items()}
        plain = [colour for _rank, colour in sorted((ranks.get(each, 0), each) for each in range(PLAIN_COLOURS))]
        colours[hero.campaign_id][hero.id] = _free_colour(colours[hero.campaign_id].values(), hero.position, plain)
    return colours


def _store(table: sa.TableClause, colours: Colours) -> None:
    if values := [{"key": key, "number": colour} for rows in colours.values() for key, colour in rows.items()]:
        update = table.update().where(table.c.id == sa.bindparam("key")).values(colour=sa.bindparam("number"))
        op.get_bind().execute(update, values)


def upgrade() -> None:
    op.add_column("characters", sa.Column("icon", sa.Text(), nullable=True))
    for name in ("seats", "characters", "entries"):
        op.add_column(name, sa.Column("colour", sa.Integer(), nullable=True))
    _store(SEATS, seats := _seat_colours())
    _store(CHARACTERS, _hero_colours(seats))
    op.execute(
        "UPDATE entries SET colour = (SELECT colour FROM seats WHERE seats.id = entries.author_id) "
        "WHERE author_id IS NOT NULL"
    )
