"""The pause as screens show it, which runs ahead of the database so that it never waits for one."""

from typing import NamedTuple

from app.store import Receipt
from app.table import Action, Table, rounds

UNATTENDED_SECONDS = 300


class Shown(NamedTuple):
    pause: str | None
    notes: tuple[str, ...]

    @classmethod
    def of(cls, table: Table) -> "Shown":
        return cls(table.pause, table.pause_notes)

    def apply(self, action: Action) -> None:
        action.set_pause(self.pause, self.notes)
        if self.pause is None:
            rounds.restart_timer(action)


class Pause:
    def __init__(self, now: int) -> None:
        self.unstored: Shown | None = None
        self.receipts: list[Receipt] = []
        """Of resumes that were shown and are not yet stored."""
        self._attended = now

    def attend(self, now: int) -> None:
        """A pause has begun, or a GM has done something that is not anonymous."""
        self._attended = now

    def is_unattended(self, now: int) -> bool:
        return now - self._attended >= UNATTENDED_SECONDS
