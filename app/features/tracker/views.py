"""The initiative tracker."""

from collections import defaultdict
from operator import is_

from app.engine import Table
from app.engine.views.viewer import Owners, View, ViewerRole
from app.features.characters.model import Character
from app.features.characters.views import acting_view, by_player, summary
from app.features.encounters.model import Condition, Encounter, last_turn_step
from app.features.rolls.model import RollRequest
from app.features.tracker import order
from app.features.tracker.model import TurnRolls


def due(table: Table, key: str) -> Owners:
    """Each seat's characters that the fight is waiting for, or is about to."""
    encounter = table.one(Encounter)
    if encounter is None:
        return {}
    awaited = (encounter.active, order.on_deck(table, encounter), *encounter.unrolled)
    return by_player(table, [(key, key) for key in awaited if key])


def encounter_view(table: Table, key: str, role: ViewerRole) -> View | None:
    encounter = table.one(Encounter)
    if encounter is None:
        return None
    common = _common(table, encounter, role.gm)
    if not role.insider:
        return common
    active, previous = encounter.active, last_turn_step(table) if role.gm else None
    return common | {
        "unrolled": [row | {"can_roll": role.gm or row["id"] in role.own} for row in common["unrolled"]],
        "your_turn": active in role.own,
        "on_deck": order.on_deck(table, encounter) in role.own,
        "acting": _acting(table, encounter, role.gm) if active and (role.gm or active in role.own) else None,
        "previous": previous and previous.id,
    }


def _common(table: Table, encounter: Encounter, gm: bool) -> View:
    """As it is for a viewer with no part to play. All players share it."""
    grounds = table.all(Character), table.campaign, table.one(TurnRolls), table.all(RollRequest)
    known = encounter.memo.get(gm)
    if known is None or not all(map(is_, known[0], grounds)):
        known = encounter.memo[gm] = grounds, _lineup(table, encounter, gm)
    view: View = known[1]
    return view


def _lineup(table: Table, encounter: Encounter, gm: bool) -> View:
    characters, active, marks = table.all(Character), encounter.active, _marks(table, encounter)
    ready = {character.id for character in order.ready(table, encounter)}
    managed = [characters[key] for key in encounter.members] if gm else []

    def row(key: str, **more: object) -> View:
        """The same object while it holds, which is quick to compare and to know again."""
        memo, more["conditions"] = characters[key].memo, marks.get(key, [])
        if (known := memo.get(("row", gm))) is None or known[0] != more:
            known = memo["row", gm] = more, summary(characters[key], gm) | more
        view: View = known[1]
        return view

    return {
        "id": encounter.id,
        "round": encounter.round,
        "active": active,
        "active_name": active and characters[active].name,
        "can_manage": gm,
        "your_turn": False,
        "on_deck": False,
        "acting": None,
        "previous": None,
        "order": [
            row(place.character, initiative=place.initiative, acted=index < encounter.turn)
            for index, place in enumerate(encounter.order)
            if place.character in ready
        ],
        "unrolled": [row(key, can_roll=False) for key in encounter.unrolled],
        "outside": [
            row(key, surprised=encounter.round == 1 and key in encounter.surprised)
            for key in encounter.members
            if key not in ready and (gm or characters[key].shown)
        ],
        "peril_sides": order.peril_sides(table, managed),
        "pickable": order.pickable(table, encounter),
        "timer": _timer(table, encounter),
    }


def _acting(table: Table, encounter: Encounter, gm: bool) -> View:
    assert encounter.active
    spent = encounter.spent[encounter.active]
    return acting_view(table, table.all(Character)[encounter.active], gm) | {
        "acted": spent.action,
        "moved": spent.half_moves >= 2,
        "part_moved": 0 < (spent.walked or spent.half_moves) < 2,
    }


def _timer(table: Table, encounter: Encounter) -> View | None:
    memory, seconds = table.one(TurnRolls), table.campaign.turn_seconds
    running = seconds and memory and memory.encounter == encounter.id and encounter.active
    return {"ends": memory.started + seconds} if running and memory else None


def _marks(table: Table, encounter: Encounter) -> dict[str, list[View]]:
    if not encounter.marks:
        return {}
    marks, able = defaultdict(list), {character.id: character for character in order.able(table, encounter)}
    for key, mark in sorted(encounter.marks.items(), key=lambda item: item[1].position):
        marks[mark.character].append(
            {"id": key, "name": mark.label, "until": _until(mark, able.get(mark.anchor or ""))}
        )
    return marks


def _until(mark: Condition, anchor: Character | None) -> str:
    if mark.round is None:
        return ""
    if anchor:
        return f"until {anchor.name}’s turn {mark.edge}s in round {mark.round}"
    return f"until round {mark.round} ends"
