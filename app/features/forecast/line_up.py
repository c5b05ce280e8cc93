"""What a forecast is about: who fights, on what sheets, and from what point of the fight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from app.engine import Seat, Table, Transaction, World
from app.features.characters.model import Character, known
from app.features.encounters.model import Encounter, running
from app.features.rolls import owed
from app.features.rolls.model import Faces, RollRequest
from app.features.tracker import order, rounds
from app.features.tracker.commands.fights import heroes_in_play, lined_up
from app.rules import Place, Refusal, Sheet, System, Tactics, _

MAX_FIGHTERS = 60


class Entrant(NamedTuple):
    """No more of a character than bears on the fight, so that its line-up stays equal when a portrait changes."""

    id: str
    name: str
    npc: bool
    ally: bool
    is_opponent: bool
    sheet: Sheet


@dataclass(frozen=True)
class UnderWay:
    """How far a running fight has got in its present round."""

    round: int = 1
    ahead: tuple[Place, ...] = ()
    """The places of those who have yet to finish their turn."""
    finished: frozenset[str] = frozenset()
    begun: Mapping[str, bool] = field(default_factory=dict)
    """For each turn that has begun, whether its action is used."""
    initiatives: Mapping[str, int] = field(default_factory=dict)
    owed: tuple[RollRequest, ...] = ()
    sides: Mapping[str, Place] = field(default_factory=dict)
    dice: Mapping[str, Faces] = field(default_factory=dict)
    """Like `sides`, it is by roller, and holds for whoever arrives later in the round."""
    awaits_rolls: bool = False
    """Whether some players have yet to roll for their places."""


@dataclass(frozen=True)
class LineUp:
    """Equal line-ups have the same forecast."""

    system: System
    tactics: Tactics[Any]
    house_rules: Mapping[str, str]
    clock: int
    entrants: tuple[Entrant, ...]
    surprised: tuple[str, ...]
    bystanders: tuple[str, ...]
    """The names of the members who would take no turns."""
    under_way: UnderWay | None


def of_new_fight(
    table: Table, world: World, gm: Seat, named: Sequence[str] | None, saved: str | None, surprised: Sequence[str]
) -> LineUp:
    """The fight that `start_encounter` would start with these fields."""
    copy = Transaction(table, world)
    members = lined_up(copy, heroes_in_play(table) if named is None else named, saved)
    return _line_up(copy.table, [known(copy.table, gm, key) for key in members], surprised, None)


def of_running_fight(table: Table) -> LineUp:
    encounter = running(table)
    members = [table.all(Character)[key] for key in encounter.members]
    return _line_up(table, members, encounter.surprised, _under_way(table, encounter))


def _under_way(table: Table, encounter: Encounter) -> UnderWay:
    spent = {**encounter.spent_ahead.get(encounter.round, {}), **encounter.spent}
    return UnderWay(
        encounter.round,
        encounter.order[encounter.turn :],
        frozenset(place.character for place in encounter.order[: encounter.turn]),
        {key: each.action for key, each in spent.items()},
        encounter.initiatives,
        tuple(request for member in encounter.members for request in owed.by(table, member)),
        order.rolled_sides(table, encounter),
        rounds.place_dice(table, encounter),
        bool(encounter.unrolled),
    )


def _line_up(table: Table, members: list[Character], surprised: Sequence[str], under_way: UnderWay | None) -> LineUp:
    system = table.system
    if system.tactics is None or not system.turns.has_turns:
        raise Refusal(_("This game has no tactics to play a fight by, so its fights have no forecast."))
    # Hidden ones count, since a GM who lines up an ambush means it to be sprung.
    fighting = {c.id: c for c in members if c.sheet.takes_turns and not c.away}
    if len(fighting) > MAX_FIGHTERS:
        raise Refusal(_("A forecast can have at most {limit} combatants.", limit=MAX_FIGHTERS))
    sides = {c.is_opponent for c in fighting.values() if system.tactics.is_standing(c.sheet)}
    if False not in sides:
        raise Refusal(_("A forecast needs a hero or an ally who can fight."))
    if True not in sides:
        raise Refusal(_("A forecast needs an opponent who can fight."))
    return LineUp(
        system,
        system.tactics,
        table.campaign.house_rules,
        table.campaign.clock,
        tuple(Entrant(c.id, c.name, c.npc, c.ally, c.is_opponent, c.sheet) for c in fighting.values()),
        tuple(key for key in fighting if key in surprised),
        tuple(c.name for c in members if c.id not in fighting),
        under_way,
    )
