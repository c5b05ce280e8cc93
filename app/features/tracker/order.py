"""Who stands where in a fight."""

from collections.abc import Iterable, Sequence

from app.engine import Table
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.rolls import owed
from app.rules import Place


def able(table: Table, encounter: Encounter) -> list[Character]:
    """The members who take turns. The hidden, the absent and the dead stand outside the order."""
    return [character for member in encounter.members if (character := table.all(Character)[member]).is_able]


def ready(table: Table, encounter: Encounter) -> list[Character]:
    """Those who have a turn in this round."""
    members = able(table, encounter)
    return members if encounter.round > 1 else [c for c in members if c.id not in encounter.surprised]


def in_peril(characters: Iterable[Character]) -> list[Character]:
    """Those whom passing time would roll for."""
    return [c for c in characters if c.in_peril]


def at_risk(table: Table, characters: Iterable[Character]) -> list[Character]:
    """Those in peril, and those who may yet fail an owed save."""
    debtors = owed.debtors(table)
    return [c for c in characters if c.in_peril or c.id in debtors]


def peril_sides(table: Table, characters: Iterable[Character]) -> dict[str, list[str]]:
    """The names that the GM's choice for each side would cover."""
    covered = at_risk(table, characters)
    return {
        "party": [c.name for c in covered if not c.is_opponent],
        "opponents": [c.name for c in covered if c.is_opponent],
    }


def pickable(table: Table, encounter: Encounter) -> list[str]:
    """Whom the one who is acting may hand the turn to."""
    turns = table.system.turns
    if not turns.picks_next:
        return []
    if encounter.waiting or not turns.picks_opener(table.campaign.house_rules):
        return encounter.waiting
    return [character.id for character in able(table, encounter)]


def on_deck(table: Table, encounter: Encounter) -> str | None:
    """Who is next, where that is already settled."""
    waiting = encounter.order[encounter.turn + 1 :] if encounter.active else ()
    return waiting[0].character if waiting and (len(waiting) == 1 or not table.system.turns.picks_next) else None


def slot(ahead: Sequence[Place], arrival: Place, begun: bool) -> int:
    """An arrival acts in its place, or last if that has passed."""
    if begun and ahead and arrival.rank < ahead[0].rank:
        return len(ahead)
    return next((index for index, place in enumerate(ahead) if place.rank > arrival.rank), len(ahead))


def first(places: Sequence[Place], character: str | None) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda place: place.character != character))
