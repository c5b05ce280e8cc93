"""New ids for a table's records: plain numbers in a file, and fresh ones when it arrives."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any

from app.rules import Refusal


class Dangling(Refusal):
    def __init__(self, kind: type, key: str) -> None:
        super().__init__(f"it names the {kind.__name__.lower()} “{key[:40]}”, which is not in the campaign")


class Picture:
    """Stands for stored pictures, which are no records."""


class Labels:
    def __init__(self, make: Callable[[type, int], str], pictures: Collection[str]) -> None:
        """`make` is given a kind, and which of that kind this is. `pictures` are those that exist."""
        self._make, self._pictures = make, pictures
        self.given: dict[type, dict[str, str]] = defaultdict(dict)
        """For each kind, the new id by the old."""
        self.campaign = make(object, 1)

    def new(self, record: Any) -> str:
        return self.give(type(record), record.id)

    def give(self, kind: type, key: str) -> str:
        given = self.given[kind]
        if key not in given:
            given[key] = self._make(kind, len(given) + 1)
        return given[key]

    def of(self, kind: type, key: str) -> str:
        if key not in self.given[kind]:
            raise Dangling(kind, key)
        return self.given[kind][key]

    def maybe(self, kind: type, key: str | None) -> str | None:
        """For links that can outlive what they name."""
        return self.given[kind].get(key or "")

    def some(self, kind: type, keys: Iterable[str]) -> tuple[str, ...]:
        return tuple(label for key in dict.fromkeys(keys) if (label := self.maybe(kind, key)))

    def picture(self, key: str | None) -> str | None:
        return self.give(Picture, key) if key and key in self._pictures else None
