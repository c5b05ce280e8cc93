"""Which characters of a large library are on the GM's page. Searching fetches the rest."""

from itertools import islice

from app.engine import Seat, Table
from app.engine.views.declarations import Value
from app.engine.views.table import view_for
from app.features.characters.model import Character
from app.features.characters.views import roster

OLDEST, NEWEST, FOUND = 10, 50, 40


def shortlist(characters: list[Value]) -> list[Value]:
    """For a GM, the heroes and both ends of the library. A new hero is pushed in before the oldest of the library."""
    if not any(character["can_manage"] for character in characters):
        return characters
    heroes, library = ([c for c in characters if c["npc"] == npc] for npc in (False, True))
    return heroes + library[:OLDEST] + library[OLDEST:][-NEWEST:]


def found(table: Table, viewer: Seat, words: str) -> list[Value | None]:
    """The characters whose names have all the words. With no words, the top of the list, for a refill."""
    wanted = set(words.casefold().split())
    most = FOUND if wanted else OLDEST + sum(not character.npc for character in table.all(Character).values())
    names = ((key, table.all(Character)[key].name.casefold()) for key in roster(table, viewer))
    keys = (key for key, name in names if all(word in name for word in wanted))
    return [view_for(table, viewer, "character", key) for key in islice(keys, most)]
