"""The campaign's settings, its pause and its seats."""

from collections.abc import Iterable

from app.rules import Choice
from app.table import Seat, Table
from app.views.standing import Standing, View


def choices_view(choices: Iterable[Choice]) -> list[View]:
    return [{"id": c.id, "label": c.label, "options": dict(c.options), "default": c.default} for c in choices]


def nobodys(table: Table, key: str, seat: Seat) -> bool:
    return False


def campaign_view(table: Table, key: str, standing: Standing) -> View:
    campaign, system = table.campaign, table.system
    picked = campaign.house_rules
    return {
        "id": campaign.id,
        "name": campaign.name,
        "system": system.id,
        "system_name": system.name,
        "examples": list(system.examples),
        "house_rules": [
            rule | {"option": picked.get(rule["id"], rule["default"])}
            for rule in choices_view(system.house_rules)
        ],
        "invite": campaign.invite if standing.gm else None,
        "joining": campaign.joining if standing.gm else None,
    }


def pause_view(table: Table, key: str, standing: Standing) -> View:
    return {"paused": table.pause is not None, "pause": table.pause, "can_resume": standing.gm}


def is_seat(table: Table, key: str, seat: Seat) -> bool:
    return key == seat.id


def seat_view(table: Table, key: str, standing: Standing) -> View | None:
    seat = table.seats.get(key)
    if seat is None:
        return None
    return {
        "id": seat.id,
        "name": seat.name,
        "gm": seat.gm,
        "you": standing.mine,
        "here": standing.mine or seat.id in table.here,
        "can_manage": standing.gm and not standing.mine and not seat.founder,
    }
