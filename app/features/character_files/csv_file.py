"""The rows of a CSV file, as spreadsheets and people save it."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from app.rules import Refusal, _

MAX_COLUMNS, MAX_LINES = 300, 100_000
NO_HEADINGS = _("That file has no column headed Name. Start from the template.")
_DELIMITERS = ",;\t|"
# How many rows are searched for the headings, since a title and a few notes may come above them.
_TOP_ROWS = 30
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
_GUARDED = re.compile(r"^'(?=[-+=@\d])|(?<=;)'(?=[-+=@])")
_FORMULA_START = re.compile(r"(?:^|(?<=;))(?=[=@]|[-+](?!\d+$))")
_AS_FORMULA = re.compile(r'="([^"]*)"')


class Row(NamedTuple):
    number: int
    """From 1, as in a spreadsheet."""
    cells: list[str]
    width: int
    """How many cells it has, counting the blank ones at its end, which `cells` leaves out."""


def rows(text: str, score: Callable[[list[str]], int]) -> Iterator[Row]:
    """The headings, which are the early row with the best `score`, and every row below them that is not blank."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Refusal(_("A roster can have at most {limit:,} lines, blank ones included.", limit=MAX_LINES))
    if not (headings := find_headings(text, score)):
        raise Refusal(NO_HEADINGS)
    first, delimiter = headings
    return (row for row in _rows(text, delimiter, strict=True) if row.number >= first and row.cells)


def find_headings(text: str, score: Callable[[list[str]], int]) -> tuple[int, str] | None:
    """The number of the row of headings, and the file's delimiter."""
    tried = [(score(row.cells), -row.number, mark) for mark in _DELIMITERS for row in _top(text, mark)]
    best, place, mark = max(tried, key=lambda found: found[:2], default=(0, 0, ""))
    return (-place, mark) if best else None


def guarded(cell: str) -> str:
    """The cell with a mark that keeps a spreadsheet from running it as a formula. Reading takes the mark off."""
    return _FORMULA_START.sub("'", cell)


def column_letters(index: int) -> str:
    """A column's name in a spreadsheet: 0 is A, and 26 is AA."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _top(text: str, delimiter: str) -> list[Row]:
    return list(islice(_rows(text[:100_000], delimiter, strict=False), _TOP_ROWS))


def _rows(text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    number = 0
    reader = csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            if strict and len(cells) > MAX_COLUMNS and "".join(cells[MAX_COLUMNS:]).strip():
                raise Refusal(_("Row {row:,} has more than {limit} columns.", row=number, limit=MAX_COLUMNS))
            tidy = [_tidy(cell) if cell else cell for cell in cells[:MAX_COLUMNS]]
            while tidy and not tidy[-1]:
                tidy.pop()
            yield Row(number, tidy, len(cells))
    except csv.Error as error:
        if "limit" in str(error):
            raise Refusal(_("Row {row:,} cannot be read: a cell is far too long.", row=number + 1)) from error
        detail = _("Row {row:,} cannot be read: a quotation mark is not closed or not doubled.", row=number + 1)
        raise Refusal(detail) from error


def _tidy(cell: str) -> str:
    """A cell without its padding, and without the marks that tell a spreadsheet that it is text."""
    cell = cell.strip().strip("\ufeff\u200b\x1a").strip()
    if formula := _AS_FORMULA.fullmatch(cell):
        return formula[1]
    return _GUARDED.sub("", cell)
