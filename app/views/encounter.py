"""The initiative tracker."""

from app.table import Seat, Table, rounds
from app.views.characters import plays, summary
from app.views.standing import Standing, View


def has_turn(table: Table, key: str, seat: Seat) -> bool:
    active = table.encounter.active if table.encounter else None
    return active is not None and plays(table, active, seat)


def encounter_view(table: Table, key: str, standing: Standing) -> View | None:
    encounter = table.encounter
    if encounter is None:
        return None
    ready = {combatant.id for combatant in rounds.ready(table, encounter)}
    order = [
        summary(table.characters[place.character], standing.gm)
        | {"initiative": place.initiative, "acted": index < encounter.turn}
        for index, place in enumerate(encounter.order)
        if place.character in ready
    ]
    outside = (table.characters[member] for member in encounter.members if member not in ready)
    return {
        "id": encounter.id,
        "round": encounter.round,
        "active": encounter.active,
        "order": order,
        "outside": [summary(c, standing.gm) for c in outside if standing.gm or c.shown],
        "pickable": rounds.pickable(table, encounter),
        "your_turn": standing.mine,
        "can_manage": standing.gm,
    }
