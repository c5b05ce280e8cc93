"""The whole of a table as one seat may see it. It is made of the same views as the pushes, so the two agree."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from app.engine.model import Seat
from app.engine.table import Table
from app.engine.views.cache import NO_CACHE, ViewCache
from app.engine.views.declarations import BaseView, DetailView, ListView, Opened, SeatView, Value, restricted
from app.engine.views.viewer import ViewerRole
from app.slow import slow_work

LONG_LIST = 150


def table_view(table: Table, seat: Seat, cache: ViewCache = NO_CACHE) -> dict[str, object]:
    return merged(table, seat, view_values(table, seat, cache))


def view_values(table: Table, seat: Seat, cache: ViewCache) -> dict[str, Any]:
    """By the name of each view that is not a `DetailView`: its value, or for a `ListView` its values."""
    values: dict[str, Any] = {}
    for name, view in table.features.views.items():
        if isinstance(view, ListView):
            if len(table.all(view.kind)) > LONG_LIST:
                slow_work()
            values[name] = [value for value in _values(table, seat, view, view.ordered(table), cache) if value]
        elif not isinstance(view, DetailView):
            values[name] = view_for(table, seat, name, seat.id if isinstance(view, SeatView) else "", cache)
    return values


def merged(table: Table, seat: Seat, values: Mapping[str, Any]) -> dict[str, object]:
    you = {"id": seat.id, "name": seat.name, "gm": seat.gm, "display": seat.display, "colour": seat.colour}
    whole: dict[str, object] = {"you": you}
    for name, value in values.items():
        json_key = table.features.views[name].json_key
        for key, part in ({json_key: value} if json_key else value or {}).items():
            if whole.setdefault(key, part) != part:
                raise ValueError(f"The view {name} has the key {key}, which another view has too.")
    return whole


def view_for(table: Table, seat: Seat, name: str, key: str = "", cache: ViewCache = NO_CACHE) -> Value | None:
    """One value of the view with this name, or None if the seat may not see it."""
    return next(_values(table, seat, table.features.views[name], [key], cache))


def detail_views(table: Table, seat: Seat, opened: Opened, cache: ViewCache = NO_CACHE) -> dict[str, Value | None]:
    return {name: view_for(table, seat, name, opened.get(name, ""), cache) for name in table.features.details}


def opened_at_first(table: Table, seat: Seat, query: Mapping[str, str]) -> dict[str, str]:
    """What a new page has open: the record that its address names for each `DetailView`, or else the default."""
    details = table.features.details
    return {name: key for name, view in details.items() if (key := query.get(name) or view.default(table, seat))}


def _values(table: Table, seat: Seat, view: BaseView, keys: Iterable[str], cache: ViewCache) -> Iterator[Value | None]:
    readable = restricted(table, [*view.reads, *view.reads_part_of])
    for key in keys:
        owners = view.owners_of(table if view.has_ids else readable, key)
        role = ViewerRole(seat.gm, owners.get(seat.id, ()), seat.display, cache)
        yield view.value(table, key, role, readable)
