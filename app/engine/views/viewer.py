"""All that a view may know about its viewer. Viewers of equal standing share one rendering."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from app.engine.model import Seat
from app.engine.table import Table

View = dict[str, Any]
Owners = Mapping[str | None, tuple[str, ...]]
"""By seat, what is its `own`. A seat with nothing may be left out."""


class ViewerRole(NamedTuple):
    gm: bool
    own: tuple[str, ...] = ()
    """The ids, among those that the view is about, that are the viewer's: their seat, characters or message."""

    @property
    def insider(self) -> bool:
        return self.gm or bool(self.own)


class Part(NamedTuple):
    owners: Callable[[Table, str], Owners]
    view: Callable[[Table, str, ViewerRole], View | None]

    def standing(self, table: Table, key: str, viewer: Seat) -> ViewerRole:
        return ViewerRole(viewer.gm, self.owners(table, key).get(viewer.id, ()))


def no_owners(table: Table, key: str) -> Owners:
    return {}


def own_seat(table: Table, key: str) -> Owners:
    return {key: (key,)} if key else {seat: (seat,) for seat in table.seats}
