"""Finding the tables and lists in a page's text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode as Node

from app.engine import slow_work
from app.features.journal.links import heading_name
from app.features.journal.markdown import Slot, block_tokens
from app.features.random_tables.grids import read_grid
from app.features.random_tables.lines import read_lines
from app.features.random_tables.numbers import Die, find_die, read_numbered, read_spans
from app.features.random_tables.tables import RandomTable, Typed, numbered, unnumbered

QUICK_TO_READ, QUICK_TO_USE = 1_000, 20_000
"""In characters. Reading a longer page leaves the event loop, and so does using what was read of a much longer one."""
MAX_NAME, MAX_WRAPPED = 100, 4_000
_LISTS = ("bullet_list", "ordered_list")
_LINES = ("paragraph", "ordered_list")
# A 0 after these is the die's highest face.
_LAST_FACES = {(0, 9), (0, 99)}
_BOLD_LINE = re.compile(r"\*\*[^*]{1,200}\*\*:?")
_ASKS_FOR_A_ROLL = re.compile(
    r"(?i)\b(?:roll|w[üi]rf|tira|lance|lanza|jette|jetez|role|jogue)\w* (?:(?:an?|u[nm]|einen|mit) )?(.*)"
    r"|\((\w{2,6}%?)\):?$"
)


class Found(NamedTuple):
    slot: Slot
    tables: list[RandomTable]


class _Above(NamedTuple):
    """What stands above a block."""

    name: str = ""
    die: Die | None = None


@lru_cache(maxsize=64)
def blocks_in(text: str) -> tuple[Found, ...]:
    if len(text) > QUICK_TO_READ:
        slow_work()
    lines = re.split(r"\r\n?|\n", text)
    places: Counter[str] = Counter()
    blocks: dict[int, Found] = {}
    for slot, tables in _walk(Node(block_tokens(text)).children, lines, _Above(), outermost=True):
        placed = []
        for table in tables:
            placed.append(replace(table, place=places[table.name]))
            places[table.name] += 1
        blocks.setdefault(slot.line, Found(slot, placed))
    return tuple(blocks.values())


def tables_in(text: str) -> list[RandomTable]:
    if len(text) > QUICK_TO_USE:
        slow_work()
    return [table for block in blocks_in(text) for table in block.tables]


def _walk(nodes: Sequence[Node], lines: list[str], above: _Above, outermost: bool = False) -> Iterator[Found]:
    done = tried = 0
    for index, node in enumerate(nodes):
        start, end = _extent(node)
        if start < done:
            continue
        found = None
        if node.type == "heading":
            above = _Above(heading_name(_text(node)), find_die(_text(node)))
        elif node.type == "table":
            head, *body = ([_text(cell) for cell in row.children] for part in node.children for row in part.children)
            found = Found(Slot(start, end), read_grid(head, body, above.die))
        elif node.type in ("fence", "code_block"):
            tables, above, _markdown = _plain(node.content.split("\n"), above)
            found = Found(Slot(start, end), tables)
        elif outermost and node.type in _LINES and start >= tried:
            found, above = _run(nodes, index, lines, above)
            tried = found.slot.end if found else end
        elif node.type == "paragraph":
            tables, above, _markdown = _plain(_text(node).split("\n"), above)
            found = Found(Slot(start, end), tables)
        if node.type in _LISTS and not (found and found.tables):
            tables = _list(node, above.die)
            found = Found(Slot(start, end, _renumbered(node, tables) if outermost else None), tables)
        if found and found.tables:
            yield found._replace(tables=[_named(table, above.name) for table in found.tables])
            above, done = _Above(above.name), found.slot.end
        if node.type == "blockquote":
            yield from _walk(node.children, lines, above)
        elif node.type in _LISTS and not (found and found.slot.markdown):
            for first, *rest in (item.children for item in node.children if item.children):
                name = _text(first).split("\n")[0]
                yield from _walk(rest, lines, _Above(heading_name(name), _die_asked_for(name)))


def _named(table: RandomTable, name: str) -> RandomTable:
    return replace(table, name=(table.name or name)[:MAX_NAME])


def _extent(node: Node) -> tuple[int, int]:
    return node.map or (0, 0)


def _text(node: Node) -> str:
    if node.type in ("inline", "fence", "code_block"):
        return node.content.strip()
    if node.type in _LISTS:
        return f"({'; '.join(map(_text, node.children))})"
    return " ".join(map(_text, node.children))


def _die_asked_for(line: str) -> Die | None:
    """The die of "Roll 1d6:" or of a header such as "d6 Omen", but not that of "They meet 2d4 wolves:"."""
    if asked := _ASKS_FOR_A_ROLL.search(line[:200]):
        return find_die(asked[1] or asked[2] or "", at_start=True) or find_die(line, at_start=True)
    return find_die(line, at_start=True) if len(line) < 80 and not line.endswith(".") else None


def _run(nodes: Sequence[Node], index: int, lines: list[str], above: _Above) -> tuple[Found | None, _Above]:
    """Plain rows can span several paragraphs, and Markdown takes some of them for a list. None for a true list."""
    start, end = _extent(nodes[index])
    last = _last_number(lines[start:end])
    for node in (nodes[at] for at in range(index + 1, len(nodes))):
        own = lines[slice(*_extent(node))]
        # A header is repeated where the table ran over a page.
        row = read_numbered(own[len(own) > 1 and own[0] == lines[start] and not read_numbered(own[0])])
        low = read_spans(row.key)[0].low if row else None
        if last is None or low is None or node.type not in _LINES or (low <= last and (low, last) not in _LAST_FACES):
            break
        end, last = _extent(node)[1], _last_number(own)
    own = lines[start:end]
    if nodes[index].type == "ordered_list" and end == _extent(nodes[index])[1]:
        rows = (row for line in own if not line[:1].isspace() and (row := read_numbered(line)))
        if all(row.key.isdigit() for row in rows):
            return None, above
    tables, above, markdown = _plain(own, above)
    return Found(Slot(start, end, markdown), tables), above


def _last_number(lines: Sequence[str]) -> int | None:
    row = next(filter(None, map(read_numbered, reversed(lines))), None)
    return read_spans(row.key)[0].low if row else None


def _plain(lines: Sequence[str], above: _Above) -> tuple[list[RandomTable], _Above, str | None]:
    """The tables in plain lines, what stands above them, and Markdown that shows them as they were read."""
    lines = [line for line in lines if line.strip()]
    tabbed = [at for at, line in enumerate(lines) if "\t" in line.strip()]
    first = next((at for at, line in enumerate(lines) if read_numbered(line)), len(lines))
    is_grid = len(tabbed) > 1 and tabbed[0] <= first
    before = [line.strip() for line in lines[: tabbed[0] if is_grid else first]]
    for line in before[-2:]:
        if _BOLD_LINE.fullmatch(line):
            above = _Above(heading_name(line), find_die(line))
    if before and (die := _die_asked_for(before[-1])):
        above = above._replace(die=die)
    if is_grid:
        grid = _cells(lines[tabbed[0] :])
        tables = read_grid(grid[0], grid[1:], above.die)
        head, body = ([], grid) if read_spans(grid[0][0]) else (grid[0], grid[1:])
    else:
        table = (
            read_lines([line for line in lines[first:] if line.strip() not in before[-1:]], above.die)
            if lines[first:]
            else None
        )
        # Sentences that happen to start with numbers are no table.
        if not table or not (table.evident or (len(table.rows) > 2 and not table.problems and not table.die.bonus)):
            return [], above, None
        tables, head = [table], []
        body = [[", ".join(map(str, row.spans)), *row.cells] for row in table.rows]
        if before and find_die(before[-1], at_start=True):
            head = before.pop().split(None, 1)
    if not any(table.evident for table in tables) and not is_grid:
        return tables, above, None
    return tables, above, "\n".join([*before, "", _markdown_table(head, body)])


def _cells(lines: Sequence[str]) -> list[list[str]]:
    """A line with no tab is the rest of a cell that has a line break, which a spreadsheet puts in quotation marks."""
    whole: list[str] = []
    for line in lines:
        if whole and _continues(whole[-1], line):
            whole[-1] += f" {line}"
        else:
            whole.append(line if "\t" in line else line.strip().replace(" ", "\t", 1))
    grid = [[_unquoted(cell.strip()) for cell in line.rstrip().split("\t")] for line in whole]
    return grid if any(row[0] for row in grid) else [row[1:] for row in grid]


def _continues(row: str, line: str) -> bool:
    if len(row) > MAX_WRAPPED:
        return False
    in_quotes = row.count('\t"') > len(re.findall(r'"(?:\t|$)', row)) and row.count('"') % 2 == 1
    return in_quotes or not ("\t" in line or read_numbered(line))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', cell) else cell


def _markdown_table(head: Sequence[str], body: Sequence[Sequence[str]]) -> str:
    width = max(map(len, [head, *body]))
    rows = [[*head, *[""] * (width - len(head))], ["-"] * width, *body]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows)


def _renumbered(node: Node, tables: list[RandomTable]) -> str | None:
    """Markdown for a list that is rolled by numbers which Markdown would not show, as a d66's 21 after 16."""
    if node.type != "ordered_list" or not tables:
        return None
    rows = tables[0].rows
    if all(b.spans[0].low == a.spans[0].low + 1 for a, b in pairwise(rows)):
        return None
    return _markdown_table([], [[str(row.spans[0]), *row.cells] for row in rows])


def _list(node: Node, named: Die | None) -> list[RandomTable]:
    items = [" ".join(_text(item).split()) for item in node.children]
    if len(items) < 2:
        return []
    starts = [row for item in items if (row := read_numbered(item))]
    if len(starts) == len(items) and node.type == "bullet_list":
        table = numbered([Typed(row.key, (row.text,)) for row in starts], ("",), named)
        lows = [row.spans[0].low for row in table.rows]
        # "- 2 daggers" and "- 10 gold" are amounts.
        ranged = any(not row.key.isdigit() for row in starts)
        rising = all(low <= later for low, later in pairwise(lows))
        if rising and (
            all(row.marked for row in starts) or (named and ranged) or (not table.problems and (named or ranged))
        ):
            return [table]
    shown = unnumbered([(item,) for item in items], ("",), named)
    if len({item.info for item in node.children}) > 1 and all(read_spans(item.info) for item in node.children):
        typed = numbered([Typed(i.info, (text,)) for i, text in zip(node.children, items, strict=True)], ("",), named)
        # Markdown shows 1, 2, 4 as 1, 2, 3.
        if not typed.problems or (named and shown.notes):
            return [typed]
    return [shown]
