"""The rows of a CSV file, as spreadsheets and people save it."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from app.rules import Refusal

MAX_COLUMNS, MAX_LINES = 300, 100_000
NO_HEADINGS = "That file has no column headed Name. Start from the template."
_DELIMITERS = ",;\t|"
# A title and a few notes may come above the headings.
_ABOVE = 30
_GUARDED = re.compile(r"'(?=[-+=@\d])")
_AS_FORMULA = re.compile(r'="([^"]*)"')


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts them."""
    cells: list[str]
    width: int
    """With the blank cells at its end, which `cells` leaves out."""


def rows(text: str, fit: Callable[[list[str]], int]) -> Iterator[Row]:
    """The headings, which are the early row that fits best, and every row below them that is not blank."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Refusal(f"A roster can have at most {MAX_LINES:,} lines, blank ones included.")
    if not (headings := find_headings(text, fit)):
        raise Refusal(NO_HEADINGS)
    first, delimiter = headings
    return (row for row in _rows(text, delimiter, strict=True) if row.number >= first and row.cells)


def find_headings(text: str, fit: Callable[[list[str]], int]) -> tuple[int, str] | None:
    """The number of their row, and the delimiter."""
    tried = [(fit(row.cells), -row.number, mark) for mark in _DELIMITERS for row in _top(text, mark)]
    score, place, mark = max(tried, key=lambda found: found[:2], default=(0, 0, ""))
    return (-place, mark) if score else None


def column_letters(index: int) -> str:
    """As a spreadsheet names it: 0 is A, and 26 is AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _top(text: str, delimiter: str) -> list[Row]:
    return list(islice(_rows(text[:100_000], delimiter, strict=False), _ABOVE))


def _rows(text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    number = 0
    reader = csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            if strict and len(cells) > MAX_COLUMNS and "".join(cells[MAX_COLUMNS:]).strip():
                raise Refusal(f"Row {number:,} has more than {MAX_COLUMNS} columns.")
            tidy = [_tidy(cell) if cell else cell for cell in cells[:MAX_COLUMNS]]
            while tidy and not tidy[-1]:
                tidy.pop()
            yield Row(number, tidy, len(cells))
    except csv.Error as error:
        cause = "a cell is far too long" if "limit" in str(error) else "a quotation mark is not closed or not doubled"
        raise Refusal(f"Row {number + 1:,} cannot be read: {cause}.") from error


def _tidy(cell: str) -> str:
    """Without the ways of telling a spreadsheet that a cell is text."""
    cell = cell.strip().strip("\ufeff\u200b\x1a").strip()
    if formula := _AS_FORMULA.fullmatch(cell):
        return formula[1]
    return cell[1:] if _GUARDED.match(cell) else cell
