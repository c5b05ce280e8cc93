"""Questions about a fight's order: who takes turns, who is next, and who is in peril."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import mode
from typing import Any, TypeVar

from app.engine import Table
from app.features.characters.model import Character
from app.features.encounters.model import Encounter, Spent
from app.features.rolls import owed
from app.rules import Figure, Place, TurnOrder

F = TypeVar("F", bound=Figure[Any])


def able(table: Table, encounter: Encounter) -> list[Character]:
    """The members who take turns. Hidden, away and dead characters do not."""
    return [character for member in encounter.members if (character := table.all(Character)[member]).is_able]


def taking_turns(table: Table, encounter: Encounter) -> list[Character]:
    """The same, but nobody in a game without turns."""
    return able(table, encounter) if table.system.turns.has_turns else []


def ready(table: Table, encounter: Encounter) -> list[Character]:
    """The members who have a turn in this round."""
    members, skipped = taking_turns(table, encounter), sitting_out(encounter.round, encounter.surprised)
    return [c for c in members if c.id not in skipped] if skipped else members


def sitting_out(number: int, surprised: Sequence[str]) -> Sequence[str]:
    """Those who have no turn in a round, though they are able."""
    return surprised if number == 1 else ()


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
        return _same_rank(encounter)
    if encounter.waiting or not turns.picks_opener(table.campaign.house_rules):
        return encounter.waiting
    return [character.id for character in able(table, encounter)]


def _same_rank(encounter: Encounter) -> list[str]:
    """Those waiting who have the active one's rank. There are none if another rank is next."""
    ahead = encounter.order[encounter.turn :]
    if len(ahead) < 2 or ahead[0].rank != ahead[1].rank:
        return []
    return [place.character for place in ahead[1:] if place.rank == ahead[0].rank]


def may_go_first(table: Table, encounter: Encounter) -> list[str]:
    """Those who may take the turn from the active one, who has it only by being listed first on their side."""
    if not (table.system.turns.picks_within_rank and encounter.active and is_unplayed(encounter)):
        return []
    rank = encounter.order[encounter.turn].rank
    return [] if any(place.rank == rank for place in encounter.order[: encounter.turn]) else _same_rank(encounter)


def is_unplayed(encounter: Encounter) -> bool:
    """Whether nothing has been spent of the present turn."""
    return encounter.spent.get(encounter.active or "", Spent()) == Spent()


def is_top_of_round(encounter: Encounter) -> bool:
    return encounter.turn == 0 and is_unplayed(encounter)


def on_deck(table: Table, encounter: Encounter) -> str | None:
    """The next combatant, if that is already settled."""
    waiting = encounter.order[encounter.turn + 1 :] if encounter.active else ()
    turns = table.system.turns
    choices = len(_same_rank(encounter) if turns.picks_within_rank else waiting) if turns.picks_next else 0
    return waiting[0].character if waiting and choices < 2 else None


def rolled_sides(table: Table, encounter: Encounter) -> dict[str, Place]:
    """By roller, a side's place this round: the commonest, since a combatant may have changed sides."""
    characters, places, turns = table.all(Character), defaultdict[str, list[Place]](list), table.system.turns
    for place in encounter.order if turns.picks_within_rank else ():
        if place.initiative is not None and place.character in characters:
            places[turns.roller(characters[place.character].figure())].append(replace(place, character=""))
    return {roller: mode(rolled) for roller, rolled in places.items()}


def with_arrivals(
    turns: TurnOrder[Any],
    ahead: Iterable[Place],
    arrivals: Iterable[F],
    roll: Callable[[F, str], Place],
    kept: dict[str, int],
    sides: Mapping[str, Place],
    begun: bool,
) -> list[Place]:
    """The places `ahead`, and one for each arrival: by the initiative that it has `kept`, its side's, or a `roll`.

    `roll` gets a figure and its roller, and must use the same dice for one roller. New initiatives are put in `kept`.
    """
    places, index = list(ahead), index_with_side if turns.picks_within_rank else index_for
    for figure in arrivals:
        if turns.keeps_initiative and figure.id in kept:
            place = turns.place_at(figure.id, kept[figure.id])
        elif (roller := turns.roller(figure)) in sides:
            place = replace(sides[roller], character=figure.id)
        else:
            place = roll(figure, roller)
        if turns.keeps_initiative and place.initiative is not None:
            kept[figure.id] = place.initiative
        places.insert(index(places, place, begun), place)
    return places


def with_ties_as_listed(places: Iterable[Place], members: Sequence[str]) -> list[Place]:
    """For a round in which players roll by hand, since who clicked first must not break a tie."""
    return sorted(places, key=lambda place: (place.rank, members.index(place.character)))


def opened(
    turns: TurnOrder[Any], figures: Sequence[Figure[Any]], places: Sequence[Place], picked: str | None
) -> Sequence[Place]:
    """A new round's places, led by whoever was `picked` to open it, or else by the game's opener."""
    if not (picked and any(figure.id == picked for figure in figures)):
        picked = opener.id if (opener := turns.opener(figures)) else None
    return with_first(places, picked) if picked else places


def index_for(ahead: Sequence[Place], arrival: Place, begun: bool) -> int:
    """The index in `ahead` for a new combatant: by its rank, or last if that rank has had its turn."""
    if begun and ahead and arrival.rank < ahead[0].rank:
        return len(ahead)
    rank = arrival.rank
    for index, place in enumerate(ahead):
        if place.rank > rank:
            return index
    return len(ahead)


def index_with_side(ahead: Sequence[Place], arrival: Place, begun: bool) -> int:
    """The same, but behind any others of its rank who are still waiting."""
    behind = (index + 1 for index, place in enumerate(ahead) if place.rank == arrival.rank)
    return max(behind, default=0) or index_for(ahead, arrival, begun)


def with_first(places: Sequence[Place], character: str | None) -> tuple[Place, ...]:
    return tuple(sorted(places, key=lambda place: place.character != character))
