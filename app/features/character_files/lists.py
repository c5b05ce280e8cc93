"""A list in one cell, where the game names the parts of its rows: `Spot 45; Sword (1d8, Weight: 3)`."""

import re
from collections.abc import Iterator, Mapping

from app.features.character_files import cells
from app.rules import CellKind, Refusal, RosterColumn, Rows, _, read_name

_MAX_ROWS, _MAX_NAME, _MAX_SHORT_FORM, _MAX_LENGTH = 200, 60, 300, 20_000
_QUOTED = r'"(?:[^"]|""){0,200}"|“[^”]{0,200}”'
# A quotation mark counts only at the start of a word, so that 12" stays a length.
_PIECE = re.compile(rf"(?<![^\s;,(:=])(?:{_QUOTED})|.", re.DOTALL)
_FIRST_PART: dict[CellKind, re.Pattern[str]] = {
    "number": re.compile(r"(?P<name>.*?\S) ?[:= ] ?(?P<cell>[-+−–]?\d[\d.]*%?)"),
    "dice": re.compile(r"(?P<name>[^(]*?[^(\s]) ?[:= ] ?(?P<cell>\d*[dD][\d%F]\S*(?: ?[-+].*)?)"),
}
_NEEDS_QUOTES = re.compile(r'[;,:=()\[\]{}"“\n]')


def read(cell: str, column: RosterColumn) -> Rows:
    items = list(_split(cell[:_MAX_LENGTH], ";,\n"))
    if len(items) > _MAX_ROWS or len(cell) > _MAX_LENGTH:
        raise Refusal(
            _("A list has at most {rows} rows and {length:,} characters.", rows=_MAX_ROWS, length=_MAX_LENGTH)
        )
    known, rows = {name.casefold(): name for name in column.names}, dict[str, Mapping[str, int | str]]()
    for item in items:
        typed, parts = (item, []) if item.casefold() in known else _name_and_parts(item, column)
        if len(name := read_name(_unquoted(typed))) > _MAX_NAME:
            raise Refusal(
                _(
                    "{item} is too long a name: a row’s has at most {limit} characters.",
                    item=cells.quoted(name),
                    limit=_MAX_NAME,
                )
            )
        if (name := known.setdefault(name.casefold(), name)) in rows:
            raise Refusal(_("{item} is listed twice.", item=cells.quoted(name)))
        rows[name] = _by_name(name, parts, dict(column.parts))
    return rows


def _name_and_parts(item: str, column: RosterColumn) -> tuple[str, list[str]]:
    if not column.parts:
        return item, []
    pattern = _FIRST_PART.get(column.parts[0][1])
    # The length keeps the patterns' backtracking short.
    if pattern and len(item) <= _MAX_SHORT_FORM and (match := pattern.fullmatch(item)):
        return match["name"].removesuffix(":"), [match["cell"]]
    opening = [index for index, piece, depth in _pieces(item) if piece == "(" and depth == 1]
    if opening and opening[-1] and item.endswith(")"):
        return item[: opening[-1]].strip(), list(_split(item[opening[-1] + 1 : -1], ";,", keep_blank=True))
    return item, []


def _by_name(row: str, parts: list[str], kinds: Mapping[str, CellKind]) -> dict[str, int | str]:
    """A part that does not give its name goes to the first one that is left."""
    named = [_named(part, kinds) for part in parts]
    taken = [name for name, _text in named if name]
    left = [name for name in kinds if name not in taken]
    if len(set(taken)) < len(taken) or len(named) - len(taken) > len(left):
        raise Refusal(
            _(
                "{item} has too much in its brackets, which hold: {parts}. Text with a comma needs quotation marks.",
                item=cells.quoted(row),
                parts=", ".join(kinds),
            )
        )
    given = {name or left.pop(0): text for name, text in named}
    return {n: cells.whole(text) if kinds[n] == "number" else _unquoted(text) for n, text in given.items() if text}


def _named(part: str, kinds: Mapping[str, CellKind]) -> tuple[str | None, str]:
    for name in sorted(kinds, key=len, reverse=True):
        if match := re.fullmatch(rf"{re.escape(name)}(?: ?[:=] ?| )(.*)", part, re.IGNORECASE | re.DOTALL):
            return name, match[1]
    return None, part


def _pieces(text: str) -> Iterator[tuple[int, str, int]]:
    """Each character or quoted text, with its index and how many brackets are open after it."""
    depth = 0
    for piece in _PIECE.finditer(text):
        depth = max(depth + (piece[0] in "([{") - (piece[0] in ")]}"), 0)
        yield piece.start(), piece[0], depth
    if depth:
        raise Refusal(_("{cell} has a bracket that is not closed.", cell=cells.quoted(text)))


def _split(text: str, separators: str, keep_blank: bool = False) -> Iterator[str]:
    """Separators inside brackets or quotation marks do not count."""
    cuts = [index for index, piece, depth in _pieces(text) if not depth and piece in separators]
    for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True):
        if (item := " ".join(text[start + 1 : end].split())) or keep_blank:
            yield item


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def written(rows: Rows, column: RosterColumn) -> str:
    kinds = dict(column.parts)

    def item(row: str, parts: Mapping[str, int | str]) -> str:
        name = _quoted(row, always=row[-1].isdecimal())
        if list(kinds.values()) == ["number"]:
            return " ".join([name, *map(str, parts.values())])
        texts = [f"{n}: {_quoted(str(c)) if kinds[n] == 'text' else c}" for n, c in parts.items() if c != ""]
        return f"{name} ({', '.join(texts)})" if texts else name

    return "; ".join(item(row, parts) for row, parts in rows.items())


def _quoted(text: str, always: bool = False) -> str:
    return '"{}"'.format(text.replace('"', '""')) if always or _NEEDS_QUOTES.search(text) else text
