"""Questions about a fight's order: who takes turns, who is next, and who is in peril."""

from collections.abc import Iterable, Sequence

from app.engine import Table
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.rolls import owed
from app.rules import Place


def able(table: Table, encounter: Encounter) -> list[Character]:
    """The members who take turns. Hidden, away and dead characters do not."""
    return [character for member in encounter.members if (character := table.all(Character)[member]).is_able]


def ready(table: Table, encounter: Encounter) -> list[Character]:
    """The members who have a turn in this round."""
    members = able(table, encounter) if table.system.turns.has_turns else []
    return members if encounter.round > 1 else [c for c in members if c.id not in encounter.surprised]


def at_risk(table: Table, characters: Iterable[Character]) -> list[Character]:
    """The characters who are in peril, or who owe a save and may fail it."""
    owing = owed.characters_owing(table)
    return [c for c in characters if c.in_peril or c.id in owing]


def peril_sides(table: Table, characters: Iterable[Character]) -> dict[str, list[str]]:
    """By side, the names of the characters that the GM's `PerilChoices` would apply to."""
    covered = at_risk(table, characters)
    return {
        "party": [c.name for c in covered if not c.is_opponent],
        "opponents": [c.name for c in covered if c.is_opponent],
    }


def pickable(table: Table, encounter: Encounter) -> list[str]:
    """The combatants that the active one may hand the turn to."""
    turns = table.system.turns
    if not turns.picks_next:
        return []
    if turns.picks_within_rank:
        waiting = encounter.order[encounter.turn + 1 :]
        return [place.character for place in waiting if place.rank == waiting[0].rank]
    if encounter.waiting or not turns.picks_opener(table.campaign.house_rules):
        return encounter.waiting
    return [character.id for character in able(table, encounter)]


def on_deck(table: Table, encounter: Encounter) -> str | None:
    """The next combatant, if that is already settled."""
    waiting = encounter.order[encounter.turn + 1 :] if encounter.active else ()
    return waiting[0].character if waiting and (len(waiting) == 1 or not table.system.turns.picks_next) else None


def index_for(ahead: Sequence[Place], arrival: Place, begun: bool) -> int:
    """The index in `ahead` for a new combatant: by its rank, or last if that rank has had its turn."""
    if begun and ahead and arrival.rank < ahead[0].rank:
        return len(ahead)
    return next((index for index, place in enumerate(ahead) if place.rank > arrival.rank), len(ahead))


def with_first(places: Sequence[Place], character: str | None) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda place: place.character != character))
