"""The initiative tracker."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypedDict

from app.engine import Campaign, Panel, Seat, Table, UndoStep, View, ViewerRole, slow_work
from app.engine.views.cache import ViewCache
from app.engine.views.declarations import Changes
from app.engine.views.viewer import Owners
from app.features.characters.model import Character
from app.features.characters.views import Summary, acting_view, owned_by_players, players_of, summary, witness_names
from app.features.encounters.model import Condition, Encounter, last_turn_step
from app.features.rolls.model import RollRequest
from app.features.tracker import order
from app.features.tracker.layout import tracker_layout
from app.features.tracker.model import TurnRolls
from app.rules import TurnOrder, _, units_of

LARGE_FIGHT = 80
_NOT_COUNTED = {"acted": None, "moved": None, "part_moved": None}


class ConditionView(TypedDict):
    id: str
    name: str
    until: str


class Row(Summary):
    conditions: list[ConditionView]
    met_by: list[str]


class OrderRow(Row):
    initiative: int | None
    acted: bool


class UnrolledRow(Row):
    can_roll: bool


class OutsideRow(Row):
    surprised: bool


class ListedRow(OrderRow, OutsideRow):
    """A row in a fight with no turns."""


class TimerView(TypedDict):
    ends: int


class Lineup(TypedDict):
    """The part of the tracker that is the same for all GMs, and for all players who have met the same combatants."""

    id: str
    round: int
    active: str | None
    active_name: str | None
    can_manage: bool
    order: list[OrderRow]
    unrolled: list[UnrolledRow]
    outside: list[OutsideRow]
    peril_sides: dict[str, list[str]]
    pickable: list[str]
    timer: TimerView | None


class EncounterView(Lineup):
    your_turn: bool
    on_deck: bool
    acting: dict[str, object] | None
    previous: str | None


class ViewWithoutTurns(EncounterView):
    """`order` lists everyone in the fight, and a player's `acting` is a character of their own."""

    no_turns: bool


def encounter_view(table: Table, role: ViewerRole) -> EncounterView | None:
    encounter = table.one(Encounter)
    if encounter is None:
        return None
    partly_met = () if role.gm else role.cache.call("", _partly_met, encounter.members, table.all(Character))
    if unknown := {c.id for c in partly_met if not any(seat in role.owns for seat in c.witnesses)}:
        lineup = _lineup(encounter, table, role.gm, role.cache, unknown)
    else:
        lineup = role.cache.call(role.gm, _lineup, encounter, table, role.gm, role.cache)
    active, previous = lineup["active"], last_turn_step(table) if role.gm else None
    view: EncounterView = {
        **lineup,
        "unrolled": [{**row, "can_roll": role.gm or row["id"] in role.owns} for row in lineup["unrolled"]],
        "your_turn": active in role.owns,
        "on_deck": bool(active and role.owns) and order.on_deck(table, encounter) in role.owns,
        "acting": _acting(table, encounter, active, role) if active and (role.gm or active in role.owns) else None,
        "previous": previous.id if previous else None,
    }
    turns = table.system.turns
    if not turns.has_turns:
        return _without_turns(view, table, role)
    return _with_controls(view, table, encounter, role) if _differs_by_player(turns) else view


def _differs_by_player(turns: TurnOrder[Any]) -> bool:
    """Whether a player gets more of their own rows than of others, even when it is not their turn."""
    return turns.keeps_initiative or turns.picks_within_rank or turns.secret_for_npcs or not turns.has_turns


def _with_controls(view: EncounterView, table: Table, encounter: Encounter, role: ViewerRole) -> EncounterView:
    """Add what the viewer may do to the rows that are theirs, and take secret initiatives out of the others.

    A row whose initiative they may type gets `typed`, which is the number that it has. One may get `can_go_first`.
    """
    turns, may_go_first = table.system.turns, order.may_go_first(table, encounter)

    def seen(row: Any) -> Any:
        if not (role.gm or row["id"] in role.owns):
            return {**row, "initiative": None} if turns.secret_for_npcs and row["npc"] and "initiative" in row else row
        if turns.keeps_initiative:
            row = {**row, "typed": encounter.initiatives.get(row["id"])}
        return {**row, "can_go_first": True} if row["id"] in may_go_first else row

    return {
        **view,
        "order": list(map(seen, view["order"])),
        "unrolled": list(map(seen, view["unrolled"])),
        "outside": list(map(seen, view["outside"])),
    }


def _without_turns(view: EncounterView, table: Table, role: ViewerRole) -> ViewWithoutTurns:
    played = (table.all(Character)[row["id"]] for row in view["outside"] if row["id"] in role.owns)
    own = next((character for character in played if character.is_able), None)
    acting = acting_view(table, own, role.gm, role.cache) | _NOT_COUNTED if own and not role.gm else None
    rows: list[ListedRow] = [{**row, "initiative": None, "acted": False} for row in view["outside"]]
    return {**view, "no_turns": True, "order": [*rows], "outside": [], "acting": acting, "previous": None}


def _partly_met(members: Sequence[str], characters: Mapping[str, Character]) -> list[Character]:
    return [character for key in members if (character := characters[key]).met_by and character.witnesses]


def _lineup(encounter: Encounter, table: Table, gm: bool, cache: ViewCache, unknown: Collection[str] = ()) -> Lineup:
    """The `unknown` are those whom only other players have met. On their turns, nobody is shown as acting."""
    if len(encounter.members) > LARGE_FIGHT:
        slow_work()
    characters, conditions = table.all(Character), _conditions(table, encounter, unknown)
    active = None if encounter.active in unknown else encounter.active
    ready = {character.id for character in order.ready(table, encounter) if character.id not in unknown}

    def row(key: str) -> Row:
        met_by = witness_names(table, characters[key]) if gm else []
        return {**summary(characters[key], gm, cache), "conditions": conditions.get(key, []), "met_by": met_by}

    return {
        "id": encounter.id,
        "round": encounter.round,
        "active": active,
        "active_name": active and characters[active].name,
        "can_manage": gm,
        "order": [
            {**row(place.character), "initiative": place.initiative, "acted": index < encounter.turn}
            for index, place in enumerate(encounter.order)
            if place.character in ready
        ],
        "unrolled": [{**row(key), "can_roll": False} for key in encounter.unrolled],
        "outside": [
            {**row(key), "surprised": encounter.round == 1 and key in encounter.surprised}
            for key in encounter.members
            if key not in ready and (gm or (characters[key].is_met and key not in unknown))
        ],
        "peril_sides": order.peril_sides(table, [characters[key] for key in encounter.members] if gm else []),
        "pickable": [key for key in order.pickable(table, encounter) if active and key not in unknown],
        "timer": _timer(table, encounter) if active else None,
    }


def _acting(table: Table, encounter: Encounter, active: str, role: ViewerRole) -> dict[str, object]:
    """`acted` and `moved` are None where the game does not count them."""
    spent, character, referee = encounter.spent[active], table.all(Character)[active], table.system.referee
    acting = acting_view(table, character, role.gm, role.cache)
    if not (referee.counts_actions or referee.stride_of(character.figure(), units_of(table.campaign.house_rules))):
        return acting | _NOT_COUNTED
    return acting | {
        "acted": spent.action if referee.counts_actions else None,
        "moved": spent.half_moves >= 2,
        "part_moved": 0 < (spent.walked or spent.half_moves) < 2,
    }


def _timer(table: Table, encounter: Encounter) -> TimerView | None:
    turn, seconds = table.one(TurnRolls), table.campaign.turn_seconds
    if seconds and turn and turn.encounter == encounter.id:
        return {"ends": turn.started + seconds}
    return None


def _conditions(table: Table, encounter: Encounter, unknown: Collection[str]) -> dict[str, list[ConditionView]]:
    """By character id."""
    views: dict[str, list[ConditionView]] = defaultdict(list)
    able = {c.id: c for c in order.taking_turns(table, encounter) if c.id not in unknown} if encounter.marks else {}
    for key, condition in sorted(encounter.marks.items(), key=lambda item: item[1].position):
        until = _until(condition, able.get(condition.anchor or ""))
        views[condition.character].append({"id": key, "name": condition.label, "until": until})
    return views


def _until(condition: Condition, anchor: Character | None) -> str:
    if condition.round is None:
        return ""
    if anchor is None:
        return _("until round {round} ends", round=condition.round)
    if condition.edge == "start":
        return _("until {name}’s turn starts in round {round}", name=anchor.name, round=condition.round)
    return _("until {name}’s turn ends in round {round}", name=anchor.name, round=condition.round)


def _players_awaited(table: Table) -> Owners:
    """Each seat's characters that are acting, are next, or have yet to roll initiative. In some orders, all of them.

    A witness of a combatant whom others have not met also has its own id.
    """
    encounter = table.one(Encounter)
    if encounter is None:
        return {}
    awaited: Sequence[str | None] = encounter.members
    if not _differs_by_player(table.system.turns):
        awaited = (encounter.active, order.on_deck(table, encounter), *encounter.unrolled)
    owners = dict(owned_by_players(table, [(key, key) for key in awaited if key]))
    for seat in {seat for c in _partly_met(encounter.members, table.all(Character)) for seat in c.witnesses}:
        owners[seat] = (*owners.get(seat, ()), seat)
    return owners


def _combatant_changed(before: Table, after: Table, changes: Changes[Character]) -> bool:
    if (encounter := after.one(Encounter)) is None:
        return False
    anyone_acts = not after.system.turns.has_turns
    return any(
        anyone_acts or new.id == encounter.active or _tracked(old) != _tracked(new)
        for old, new in changes
        if old and new and new.id in encounter.members
    )


def _tracked(character: Character) -> object:
    """All that the tracker takes from a combatant who is not acting."""
    seats = players_of(character), character.met_by
    return summary(character, gm_or_owner=True), seats, character.is_able, character.in_peril


ENCOUNTER = View(
    "encounter",
    encounter_view,
    reads=[Encounter, TurnRolls, Campaign, RollRequest, Seat],
    reads_part_of={
        Character: _combatant_changed,
        UndoStep: lambda before, after, changes: before.history.last_turn != after.history.last_turn,
    },
    owners=_players_awaited,
    merged=False,
    panels=[
        Panel("tracker/panel.html", "tracker", region="fight", layout=tracker_layout),
        Panel("tracker/panel.html", "turn", region="strip", order=20),
    ],
)
