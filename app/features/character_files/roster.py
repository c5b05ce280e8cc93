"""A roster of non-player characters in a CSV file: reading one, and the template for one."""

import csv
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from io import StringIO
from typing import Any, NamedTuple

from app.engine import Limits, Table
from app.features.character_files import cells, csv_file, declared
from app.features.character_files.columns import NAME, OWN, Column, by_heading, columns, options, read_list, write_list
from app.features.character_files.commands import Newcomer
from app.features.characters.model import Character, read_sheet
from app.i18n import ENGLISH, Language
from app.rules import Example, Refusal, Sheet, System, _

MAX_MISTAKES = 100
# A roster with this many more of another game's headings than of this game's was made for the other.
_OTHER_GAME_MARGIN = 3
# A campaign's own game may share many names with another, so a roster must also have this much of that one's template.
_MOST_OF_A_TEMPLATE = 0.9
_SUMS = ("total", "totals", "subtotal", "grandtotal", "sum", "average")
_NUMBER = re.compile(r"[-+]?\d+")


class Mistake(NamedTuple):
    row: int
    column: str | None
    detail: str


class Unheaded(NamedTuple):
    """A cell in a column with no heading."""

    row: int
    column: str
    text: str


@dataclass
class Roster:
    newcomers: dict[int, Newcomer] = field(default_factory=dict)
    """By the number of their row."""
    mistakes: list[Mistake] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """Headings that mean nothing in this game."""
    skipped: list[int] = field(default_factory=list)
    """The first rows that were taken for remarks or sums."""
    unheaded: list[Unheaded] = field(default_factory=list)
    """The first cells that were left out because their column has no heading."""


def headings_test(table: Table, language: Language) -> Callable[[str], bool]:
    """A test of whether a text has a roster's headings."""
    score = partial(_score, by_heading(table.system, list(table.campaign.stats), language))
    return lambda text: csv_file.find_headings(text, score) is not None


def _score(known: Mapping[str, Column], headings: list[str]) -> int:
    found = {known.get(cells.plain(heading[:100])) for heading in headings} - {None}
    return len(found) if NAME in found else 0


def read(
    text: str, table: Table, systems: Mapping[str, System], limits: Limits, language: Language = ENGLISH
) -> Roster:
    """Headings and names can be in English or in `language`."""
    known = by_heading(table.system, list(table.campaign.stats), language)
    rows = csv_file.rows(text, partial(_score, known))
    head = next(rows)
    _require_same_game(head.cells, table.system, systems)
    reader = _Reader(table.system, head, known, limits, language)
    room = limits.max_characters - len(table.all(Character))
    roster, wanted = reader.roster, 0
    for row in rows:
        # Files that were joined repeat their headings, and one pasted from a chat may end in a fence.
        if row.cells in (head.cells, ["```"]):
            continue
        if reader.is_remark_or_sum(row.cells):
            roster.skipped += [row.number][: MAX_MISTAKES - len(roster.skipped)]
            continue
        if (wanted := wanted + reader.read_row(row)) > room:
            raise Refusal(
                _(
                    "A campaign has a limit of {limit:,} characters, and this one has room for {room:,} more. "
                    "The roster passes that in row {row:,}.",
                    limit=limits.max_characters,
                    room=max(room, 0),
                    row=row.number,
                )
            )
        if len(roster.mistakes) >= MAX_MISTAKES:
            break
    if not wanted:
        raise Refusal(_("That file has headings, but no characters below them."))
    return roster


def _require_same_game(headings: list[str], system: System, systems: Mapping[str, System]) -> None:
    """Refuse another game's roster. Games share headings such as Strength, but not the scale of their numbers."""
    given = {cells.plain(heading[:100]) for heading in headings}

    def shared(game: System) -> int:
        return len({cells.plain(column.title) for column in columns(game)} & given)

    likeliest = max((game for game in systems.values() if not game.from_definition), key=shared, default=system)
    if system.from_definition and shared(likeliest) < _MOST_OF_A_TEMPLATE * len(columns(likeliest)):
        return
    if shared(likeliest) >= shared(system) + _OTHER_GAME_MARGIN:
        raise Refusal(
            _(
                "That roster has the columns for {theirs}, and this table plays {game}.",
                theirs=likeliest.name,
                game=system.name,
            )
        )


class _Reader:
    def __init__(
        self, system: System, head: csv_file.Row, known: Mapping[str, Column], limits: Limits, language: Language
    ) -> None:
        self._language = language
        self._system, self._limits, self._blank = system, limits, system.sheet()
        self._opponent = self._blank.as_opponent()
        self._head, self._headed = head, {index for index, heading in enumerate(head.cells) if heading}
        self._columns = [known.get(cells.plain(heading[:100])) for heading in head.cells]
        self._catalogues = {
            name: {cells.plain(item): item for items in groups.values() for item in items}
            for name, groups in system.catalogues.items()
        }
        named = zip(head.cells, self._columns, strict=True)
        self.roster = Roster(ignored=[heading[:40] for heading, column in named if heading and not column])
        for column in self._columns:
            if column and self._columns.count(column) > 1:
                raise Refusal(
                    _("Row {row} has two columns for {column}. Keep one of them.", row=head.number, column=column.title)
                )

    def is_remark_or_sum(self, row: list[str]) -> bool:
        """If the row has a name, cells with no heading are not considered."""
        named = any(row[self._columns.index(NAME) :][:1])
        first = next(cell for index, cell in enumerate(row) if cell and (index in self._headed or not named))
        return cells.plain(first[:100]) in _SUMS or (first.startswith("#") and len(row) <= len(self._columns) / 2)

    def read_row(self, row: csv_file.Row) -> int:
        """Add a row to the roster, as a character or as mistakes. Returns how many characters it stands for."""
        mistakes = self.roster.mistakes
        # A spreadsheet gives every row as many cells as the headings. A number past them was pushed there by a comma.
        if any(_NUMBER.fullmatch(cell) for cell in row.cells[self._head.width :]):
            detail = _("It has more cells than there are headings. Text with a comma in it needs quotation marks.")
            mistakes.append(Mistake(row.number, None, detail))
            return 1
        if not self._leave_out_unheaded(row):
            return 0
        own, fields, before = dict[str, Any](), dict[str, Any](), len(mistakes)
        filled = [(column, cell) for column, cell in zip(self._columns, row.cells, strict=False) if column and cell]
        sheet = self._opponent
        # Numbers first, since a weapon can name a skill.
        for column, cell in sorted(filled, key=lambda pair: pair[0].kind is not int):
            try:
                if column.declared:
                    sheet = declared.filled(sheet, column.declared, cell)
                else:
                    self._read_cell(column, cell, own if column in OWN else fields)
            except Refusal as error:
                mistakes.append(Mistake(row.number, column.title, error.detail))
        if all(column is not NAME for column, _cell in filled):
            mistakes.append(Mistake(row.number, NAME.title, _("Every character needs a name.")))
        if len(mistakes) == before:
            try:
                self.roster.newcomers[row.number] = self._newcomer(
                    own, fields if sheet is self._opponent else sheet.model_dump()
                )
            except Refusal as error:
                mistakes.append(Mistake(row.number, None, error.detail))
        return max(1, int(own.get("copies", 1)))

    def _leave_out_unheaded(self, row: csv_file.Row) -> bool:
        """Note the row's cells that have no heading. Returns whether it has any others."""
        filled, unheaded = {index for index, cell in enumerate(row.cells) if cell}, self.roster.unheaded
        for index in sorted(filled - self._headed)[: MAX_MISTAKES - len(unheaded)]:
            unheaded.append(Unheaded(row.number, csv_file.column_letters(index), row.cells[index][:40]))
        return bool(filled & self._headed)

    def _newcomer(self, own: dict[str, Any], fields: dict[str, Any]) -> Newcomer:
        newcomer = Newcomer(sheet=read_sheet(self._system, fields, self._limits), **own)
        if newcomer.copies < 1:
            raise Refusal(_("Count must be at least 1. Leave it blank for one."))
        if newcomer.copies > 1:
            self._limits.name(f"{newcomer.name} {self._limits.max_characters}")
        return newcomer

    def _read_cell(self, column: Column, cell: str, fields: dict[str, Any]) -> None:
        if column is NAME:
            fields["name"] = self._limits.name(cell)
        elif column.field in self._blank.story:
            fields[column.field] = cell
        elif cell.casefold() in cells.BLANKS or (cell.casefold() == "none" and "none" not in options(column.kind)):
            return
        elif column.is_list or column.key:
            if column.field not in fields:
                fields[column.field] = dict(getattr(self._blank, column.field))
            fields[column.field] |= self._entries(column, cell, fields)
        else:
            fields[column.field] = self._value(column, cell, fields)

    def _entries(self, column: Column, cell: str, fields: dict[str, Any]) -> dict[str, Any]:
        if column.key:
            return {column.key: self._value(column, cell, fields)}
        known = self._catalogues.get(column.field, {})
        return read_list(cell, column, self._blank, known, self._stats(fields), self._language)

    def _value(self, column: Column, cell: str, fields: dict[str, Any]) -> object:
        if column.kind in (int, bool):
            return cells.whole(cell) if column.kind is int else cells.flag(cell)
        if options(column.kind):
            return cells.choice(cell, options(column.kind))
        return cells.among(cell, self._stats(fields)) or cell

    def _stats(self, fields: dict[str, Any]) -> list[str]:
        return list(self._blank.model_copy(update=fields).stats)


def template(system: System, examples: Mapping[str, Example] | None = None) -> str:
    """A CSV file with every column, and a few of the game's ready opponents to show how they are filled in."""
    listed, blank = columns(system)[len(OWN) : csv_file.MAX_COLUMNS], system.sheet()
    ready = list(system.opponents.items())[:5] if examples is None else list(examples.items())
    rows = [(name, [cell_of(example.sheet, column, blank) for column in listed]) for name, example in ready]
    if not rows and (own := [column.declared for column in listed if column.declared]):
        sheet = blank.as_opponent()
        rows = [(_("Example"), [declared.written(each, (each.example or each.get)(sheet)) for each in own])]
    writer = csv.writer(text := StringIO())
    writer.writerow(csv_file.guarded(column.title) for column in (*OWN, *listed))
    writer.writerows([name, 1, "no", "no", *map(csv_file.guarded, filled)] for name, filled in rows)
    return text.getvalue()


def cell_of(sheet: Sheet, column: Column, blank: Sheet) -> str:
    if column.declared:
        return declared.written(column.declared, column.declared.get(sheet))
    value = getattr(sheet, column.field)
    if column.is_list:
        return write_list(value, column.field, blank)
    if column.key:
        value = value.get(column.key)
    return cells.written(value)
