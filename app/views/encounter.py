"""The initiative tracker."""

from collections import defaultdict
from operator import is_

from app.table import Character, Encounter, Seat, Table, history, order
from app.table.records import Mark
from app.views.characters import acting_view, summary
from app.views.standing import Standing, View


def due(table: Table, key: str, seat: Seat) -> tuple[str, ...]:
    """The viewer's characters that the fight is waiting for, or is about to."""
    encounter = table.encounter
    if encounter is None:
        return ()
    return tuple([key for key in _awaited(table, encounter) if table.characters[key].played_by(seat)])


def _awaited(table: Table, encounter: Encounter) -> tuple[str, ...]:
    """Asked for every viewer. It rests only on the fight and the game."""
    if "awaited" not in encounter.memo:
        awaited = (encounter.active, order.on_deck(table, encounter), *encounter.unrolled)
        encounter.memo["awaited"] = tuple(filter(None, awaited))
    keys: tuple[str, ...] = encounter.memo["awaited"]
    return keys


def encounter_view(table: Table, key: str, standing: Standing) -> View | None:
    encounter = table.encounter
    if encounter is None:
        return None
    acts = encounter.active and (standing.gm or encounter.active in standing.own)
    common = _common(table, encounter, standing.gm)
    previous = history.last_turn(table) if standing.gm else None
    return common | {
        "unrolled": [row | {"can_roll": standing.gm or row["id"] in standing.own} for row in common["unrolled"]],
        "pickable": order.pickable(table, encounter),
        "your_turn": encounter.active in standing.own,
        "on_deck": order.on_deck(table, encounter) in standing.own,
        "acting": _acting(table, encounter, standing.gm) if acts else None,
        "timer": _timer(table, encounter),
        "previous": previous and previous.id,
    }


def _common(table: Table, encounter: Encounter, gm: bool) -> View:
    """What rests only on the fight and its members, and is the same for every player."""
    members = [table.characters[member] for member in encounter.members]
    known = encounter.memo.get(gm)
    if known is None or not all(map(is_, known[0], members)):
        known = encounter.memo[gm] = members, _lineup(table, encounter, members, gm)
    view: View = known[1]
    return view


def _lineup(table: Table, encounter: Encounter, members: list[Character], gm: bool) -> View:
    ready, marks = {character.id for character in order.ready(table, encounter)}, _marks(table, encounter)

    def row(key: str, **more: object) -> View:
        return dict(summary(table.characters[key], gm), conditions=marks.get(key, []), **more)

    return {
        "id": encounter.id,
        "round": encounter.round,
        "active": encounter.active,
        "active_name": encounter.active and table.characters[encounter.active].name,
        "order": [
            row(place.character, initiative=place.initiative, acted=index < encounter.turn)
            for index, place in enumerate(encounter.order)
            if place.character in ready
        ],
        "unrolled": [row(key) for key in encounter.unrolled],
        "outside": [
            row(c.id, surprised=encounter.round == 1 and c.id in encounter.surprised)
            for c in members
            if c.id not in ready and (gm or c.shown)
        ],
        "can_manage": gm,
        "peril": [c.name for c in order.in_peril(members)] if gm else [],
    }


def _acting(table: Table, encounter: Encounter, gm: bool) -> View:
    assert encounter.active
    spent = encounter.spent[encounter.active]
    return acting_view(table, table.characters[encounter.active], gm) | {
        "acted": spent.action,
        "moved": spent.half_moves >= 2,
    }


def _timer(table: Table, encounter: Encounter) -> View | None:
    memory, seconds = table.memory, table.campaign.turn_seconds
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


def _until(mark: Mark, anchor: Character | None) -> str:
    if mark.round is None:
        return ""
    if anchor:
        return f"until {anchor.name}’s turn {mark.edge}s in round {mark.round}"
    return f"until round {mark.round} ends"
