"""The cells of a column that a game declares."""

from typing import Any

from app.features.character_files import cells, lists
from app.rules import RosterColumn, Sheet


def filled(sheet: Sheet, column: RosterColumn, cell: str) -> Sheet:
    """The sheet with what the cell says."""
    option = _option(cell, column.names) if column.kind == "choice" else None
    if column.kind != "text" and option is None and cell.casefold() in {*cells.BLANKS, "none"}:
        return sheet
    changed: Sheet = column.put(sheet, option or _value(column, cell))
    return changed


def _option(cell: str, names: tuple[str, ...]) -> str | None:
    """Punctuation is ignored only if it is not all that tells two options apart, as with +1 and -1."""
    exact = [name for name in names if name.casefold() == cell.casefold()]
    alike = [name for name in names if cells.plain(name) == cells.plain(cell) != "" and not cell.startswith("-")]
    return exact[0] if exact else alike[0] if len(alike) == 1 and not alike[0].startswith("-") else None


def _value(column: RosterColumn, cell: str) -> object:
    match column.kind:
        case "number":
            return cells.whole(cell)
        case "flag":
            return cells.flag(cell)
        case "list":
            return lists.read(cell, column)
    return cell


def written(column: RosterColumn, value: Any) -> str:
    return lists.written(value, column) if column.kind == "list" else cells.written(value)
