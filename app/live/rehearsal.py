"""Showing a change to thousands of records, or to many screens. It is rendered in a thread, ahead of its turn."""

from collections.abc import Iterable, Sequence

from app.live.connection import Connection
from app.table import Change, Seat, Table
from app.views import Broadcast, Update


class Rehearsal(Broadcast):
    def __init__(
        self, shown: Table, stored: Table, changes: Sequence[Change], connections: Iterable[Connection]
    ) -> None:
        """`shown` is the table as screens have it, with what is never stored."""
        passing = {name: getattr(shown, name) for name in ("pause", "pause_notes", "unattended", "here")}
        super().__init__(shown, stored.but(**passing), changes)
        self._changes = changes
        self._rehearsed: dict[tuple[Seat, str | None], list[Update]] = {}
        for connection in connections:
            # One whose seat has changed starts over, or is signed out.
            if stored.seats.get(connection.seat.id) == connection.seat:
                connection.rehearse(self)

    def updates(self, viewer: Seat, sheet: str | None = None) -> list[Update]:
        if (viewer, sheet) not in self._rehearsed:
            self._rehearsed[viewer, sheet] = super().updates(viewer, sheet)
        return self._rehearsed[viewer, sheet]

    def fits(self, before: Table, after: Table, changes: Sequence[Change]) -> bool:
        """False if anything came in between, such as a tap or an arrival."""
        return changes is self._changes and before is self._before and after == self._after
