"""The columns of a roster, for a game whose sheet does not store each value in a field of its own."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

CellKind = Literal["number", "flag", "choice", "dice", "text", "list"]
Rows = Mapping[str, Mapping[str, int | str]]
"""The value of a list: by the name of each row, and then by the names of its parts."""


class RosterColumn(NamedTuple):
    """The roster reads and writes the cell's text. The game gets and gives an int, a bool, a string or `Rows`."""

    title: str
    kind: CellKind
    get: Callable[[Any], Any]
    """The value on a sheet, or None to leave the cell blank."""
    put: Callable[[Any, Any], Any]
    """Takes a sheet and a value, and returns the sheet with that value or refuses it."""
    headings: tuple[str, ...] = ()
    """Other headings that people might give it."""
    names: tuple[str, ...] = ()
    """The options of a choice, or the rows that a list starts with."""
    parts: tuple[tuple[str, CellKind], ...] = ()
    """The name and kind of each value in a row of a list."""
    example: Callable[[Any], Any] | None = None
    """Like `get`, for the template's example."""
