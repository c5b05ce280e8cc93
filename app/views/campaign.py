"""The campaign's settings, its pause, its clock and its seats."""

from collections.abc import Iterable

from app.rules import Choice
from app.table import Table, history, seating
from app.views.standing import Owners, Standing, View


def choices_view(choices: Iterable[Choice]) -> list[View]:
    return [
        {"id": c.id, "label": c.label, "options": dict(c.options), "default": c.default, "sways": c.sways}
        for c in choices
    ]


def nobodys(table: Table, key: str) -> Owners:
    return {}


def campaign_view(table: Table, key: str, standing: Standing) -> View:
    campaign, system = table.campaign, table.system
    picked = campaign.house_rules
    return {
        "id": campaign.id,
        "name": campaign.name,
        "system": system.id,
        "system_name": system.name,
        "examples": list(system.examples),
        "example_stories": {name: getattr(ready.sheet, "description", "") for name, ready in system.examples.items()},
        "house_rules": [
            rule | {"option": picked.get(rule["id"], rule["default"])} for rule in choices_view(system.house_rules)
        ],
        "call_link": campaign.call_link if standing.own else "",
        "archived": campaign.archived,
        "turn_seconds": campaign.turn_seconds,
        "invite": campaign.invite if standing.gm else None,
        "joining": campaign.joining if standing.gm else None,
    }


def clock_view(table: Table, key: str, standing: Standing) -> View:
    return {"clock": table.campaign.clock}


def tasks_view(table: Table, key: str, standing: Standing) -> View:
    tasks = [
        {
            "id": task.id,
            "name": task.name,
            "progress": task.progress,
            "target": task.target,
            "seconds": task.seconds,
            "can_close": standing.gm,
        }
        for task in table.tasks.values()
    ]
    return {"tasks": tasks}


def own_seat(table: Table, key: str) -> Owners:
    return {key: (key,)} if key else {seat: (seat,) for seat in table.seats}


def undo_view(table: Table, key: str, standing: Standing) -> View:
    seat = table.seats[standing.own[0]]
    undo, redo = history.undoable(table, seat), history.redoable(table, seat)
    return {
        "action": undo and undo.id,
        "action_label": undo and undo.label,
        "redo": redo and redo.id,
        "redo_label": redo and redo.label,
    }


def seat_view(table: Table, key: str, standing: Standing) -> View | None:
    seat = table.seats.get(key)
    if seat is None:
        return None
    return {
        "id": seat.id,
        "name": seat.name,
        "gm": seat.gm,
        "display": seat.display,
        "you": bool(standing.own),
        "here": bool(standing.own) or seat.id in table.here,
        "can_manage": standing.gm and not standing.own and not seat.founder,
        "awaited": standing.gm and seating.is_awaited(seat),
    }
