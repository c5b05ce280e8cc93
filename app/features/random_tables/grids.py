"""Reading cells as tables, whether they come from Markdown or from a spreadsheet."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from app.engine.search import folded
from app.features.journal.links import heading_name
from app.features.random_tables.numbers import Die, Span, find_die, read_spans
from app.features.random_tables.tables import RandomTable, Typed, numbered, unnumbered

Cells = Sequence[str]
MAX_COLUMNS = 40
_BLANK = ("", "-", "–", "—")
_ROLL_WORDS = {"", "#", "%", "roll", "die", "dice", "result", "wurf", "tirada", "jet", "de", "dado", "rolagem"}
_LOW = re.compile(r"\b(?:min|minimum|from|low|lower|start|von|desde|mín|mínimo)\b", re.IGNORECASE)
_HIGH = re.compile(r"\b(?:max|maximum|to|high|upper|end|bis|hasta|até|máx|máximo)\b", re.IGNORECASE)


def read_grid(head: Cells | None, body: Sequence[Cells], named: Die | None) -> list[RandomTable]:
    """One table, or several that stand side by side. `named` is a die that the text above names."""
    width = max(map(len, [head or (), *body]))
    if width > MAX_COLUMNS:
        return []
    # A paste with no header has its first row where Markdown wants one.
    if head and read_spans(head[0]):
        body, head = [head, *body], ()
    titles = [heading_name(cell) for cell in _padded(head or (), width)]
    # A header is repeated where the table ran over a page.
    rows = [_padded(row, width) for row in body if any(row) and row != head]
    if not rows:
        return []
    titles, rows = _with_ends_joined(titles, rows)
    width, keys = len(titles), _key_columns(titles, rows)
    if not keys:
        die = find_die(titles[0], at_start=True) or named
        return [unnumbered([tuple(row) for row in rows], tuple(titles), die)] if len(rows) > 1 else []
    parts: list[tuple[int, range, list[Typed]]] = []
    for key in keys:
        # Columns of ranges that stand together, as for day and night, share the results after them.
        start = next(column for column in range(key, width + 1) if column not in keys)
        results = range(start, min((column for column in keys if column > start), default=width))
        results = results or range(key)
        typed = _typed(rows, key, results)
        earlier = parts[-1] if parts else None
        if earlier and start == key + 1 and results != earlier[1] and _is_second_half(earlier[2], typed):
            earlier[2].extend(typed)
        elif results and typed:
            parts.append((key, results, typed))
    tables = []
    for key, results, typed in parts:
        die = find_die(titles[key])
        table = numbered(typed, tuple(titles[column] for column in results), die or named)
        for_rolling = die or named or folded(titles[key]) in _ROLL_WORDS
        # "Level 1–4" heads a table of rules. One with a fault is more likely that than a mistyped random table.
        ranged = len(table.rows) < len(table.die.totals())
        evident = table.evident and bool(for_rolling or (ranged and not table.problems and not table.die.bonus))
        shares = sum(other == results for _key, other, _typed in parts) > 1
        name = "" if len(parts) == 1 else titles[key if shares else results[0]]
        tables.append(replace(table, evident=evident or folded(titles[key]) == "roll", name=name))
    return tables


def _padded(row: Cells, width: int) -> list[str]:
    return [*row, *[""] * (width - len(row))]


def _with_ends_joined(titles: list[str], rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """Columns such as Min and Max become one column of ranges."""
    for at in reversed(range(len(titles) - 1)):
        ends = [(row[at], row[at + 1] if row[at + 1] not in _BLANK else row[at]) for row in rows if row[at]]
        if len(titles) < 3 or not ends or not all(re.fullmatch(r"\d{1,5}", end) for pair in ends for end in pair):
            continue
        numbers = [(int(low), int(high)) for low, high in ends]
        runs_on = len(ends) > 1 and all(a[1] + 1 == b[0] for a, b in pairwise(numbers))
        is_titled = _LOW.search(titles[at]) and _HIGH.search(titles[at + 1])
        # After a column of ranges, Min and Max are results.
        is_key = at == 0 or _LOW.search(titles[0]) or not _spans(rows, 0)
        if is_key and (is_titled or (at == 0 and runs_on and any(low < high for low, high in numbers))):
            title = titles[at] if find_die(titles[at]) else "Roll"
            # Ranges that come last are moved to the front, where they need no die in their header.
            to = 0 if at + 2 == len(titles) else at
            titles = _replaced(titles, at, title, to)
            rows = [_replaced(row, at, _range(*row[at : at + 2]), to) for row in rows]
    return titles, rows


def _range(low: str, high: str) -> str:
    return low if high in (low, *_BLANK) else f"{low}-{high}"


def _replaced(row: Cells, at: int, cell: str, to: int) -> list[str]:
    """Without the two cells from `at`, and with a new one at `to`."""
    rest = [*row[:at], *row[at + 2 :]]
    return [*rest[:to], cell, *rest[to:]]


def _spans(rows: Sequence[Cells], column: int) -> list[Span]:
    return [span for row in rows for span in read_spans(row[column])]


def _key_columns(titles: Cells, rows: Sequence[Cells]) -> list[int]:
    """The columns that hold ranges of the die, and not numbers that are results."""
    width, first = len(titles), _spans(rows, 0)
    filled = sum(row[0] not in _BLANK for row in rows)
    if width < 2:
        return []
    if not first or (len(first) * 2 < filled and not find_die(titles[0], at_start=True)):
        return [width - 1] if find_die(titles[-1], at_start=True) and _spans(rows, width - 1) else []
    if not (find_die(titles[0]) or folded(titles[0]) in _ROLL_WORDS or _rises(first)):
        return []
    keys = [0]
    for column in range(1, width - 1):
        cells = [row[column] for row in rows if row[column] not in _BLANK]
        if not (spans := _spans(rows, column)) or len(spans) * 2 < len(cells):
            continue
        last = _spans(rows, keys[-1])
        if column == keys[-1] + 1:
            is_key = (spans[0].low, spans[-1].high) == (first[0].low, first[-1].high) and _rises(spans)
        else:
            repeats_header = titles[column] and (titles[column] == titles[0] or find_die(titles[column], at_start=True))
            runs_on = spans[0].low - 1 in (last[-1].high, last[0].high) or (last[-1].high, spans[0].low) == (36, 41)
            is_key = bool(repeats_header) or (not titles[column] and runs_on and _rises(spans))
        if is_key:
            keys.append(column)
    return keys


def _rises(spans: list[Span]) -> bool:
    return spans[0].low <= 111 and all(a.low <= b.low or b.low == 0 for a, b in pairwise(spans))


def _typed(rows: Sequence[Cells], key: int, results: range) -> list[Typed]:
    """A row with an empty key continues the one above. One with a dash is not in this table."""
    typed: list[Typed] = []
    skipped = False
    for row in rows:
        cells = tuple(row[column] for column in results)
        if row[key] not in _BLANK:
            typed.append(Typed(row[key], cells))
        elif not row[key] and typed and not skipped:
            joined = (f"{above} {below}".strip() for above, below in zip(typed[-1].cells, cells, strict=True))
            typed[-1] = typed[-1]._replace(cells=tuple(joined))
        skipped = row[key] in _BLANK[1:]
    return typed if any(read_spans(row.key) for row in typed) else []


def _is_second_half(first: list[Typed], second: list[Typed]) -> bool:
    """Halves share no numbers, but for a slip. Two tables side by side share most."""
    if not second or len(first[0].cells) != len(second[0].cells):
        return False
    earlier, later = ([span for row in half for span in read_spans(row.key)] for half in (first, second))
    lows = {span.low for span in earlier}
    return later[0].low > earlier[0].low and (later[0].low >= earlier[-1].low or lows.isdisjoint(s.low for s in later))
