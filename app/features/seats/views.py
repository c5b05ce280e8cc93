"""A seat, as the others see it."""

from app.engine import Table, seating
from app.engine.views.viewer import View, ViewerRole


def seat_view(table: Table, key: str, role: ViewerRole) -> View | None:
    seat = table.seats.get(key)
    if seat is None:
        return None
    return {
        "id": seat.id,
        "name": seat.name,
        "gm": seat.gm,
        "display": seat.display,
        "you": bool(role.own),
        "here": bool(role.own) or seat.id in table.here,
        "can_manage": role.gm and not role.own and not seat.founder,
        "awaited": role.gm and seating.is_awaited(seat),
    }
