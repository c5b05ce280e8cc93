"""Draws odds as a text chart, for the command line."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from app.dice.odds import Odds
from app.dice.odds.explosions import CUT_OFF

_ROWS = 40
_BAR_WIDTH = 40
# In a long chart, the totals at either end share one row while together they are less likely than this.
_TAIL = 0.0001


class Row(NamedTuple):
    totals: str
    chance: float


def chart(odds: Odds) -> str:
    ends = [f"{end:,}" if end is not None else "unbounded" for end in (odds.min, odds.max)]
    lines = [odds.reading, f"min {ends[0]}   max {ends[1]}   mean {_mean(odds)}", ""]
    if odds.chances is None:
        return "\n".join([*lines, "No chart: the whole distribution is past the limit on work."])
    lines += _bars(_rows(odds.chances, odds.chances_are_exact))
    if not odds.chances_are_exact:
        lines += ["", f"Not exact: runs of explosions rarer than {1 / CUT_OFF:.0e} are left out."]
    return "\n".join(lines)


def _mean(odds: Odds) -> str:
    shown = round(odds.mean, 4)
    decimal = f"{int(abs(shown)):,}" + f"{float(abs(shown) % 1):.4f}"[1:].rstrip("0").rstrip(".")
    decimal = f"-{decimal}" if shown < 0 else decimal
    if odds.mean_is_exact and shown == odds.mean:
        return decimal
    if odds.mean_is_exact and odds.mean.denominator < 10**9:
        return f"{odds.mean} (about {decimal})"
    return f"about {decimal}"


def _rows(exact_chances: Mapping[int, Fraction], complete: bool) -> list[Row]:
    chances = {total: float(chance) for total, chance in exact_chances.items()}
    if complete and len(chances) <= _ROWS:
        return [Row(str(total), chance) for total, chance in chances.items()]
    first, below = _after_tail(list(chances.items()))
    last, above = _after_tail(list(reversed(chances.items())))
    rows = _bands({total: chance for total, chance in chances.items() if first <= total <= last})
    return [Row(f"< {first}", below)] * (below > 0) + rows + [Row(f"> {last}", above)] * (above > 0)


def _after_tail(chances: list[tuple[int, float]]) -> tuple[int, float]:
    """The first total that is not in the tail, and the chance of those before it."""
    tail, position = 0.0, 0
    while tail + chances[position][1] < _TAIL:
        tail += chances[position][1]
        position += 1
    return chances[position][0], tail


def _bands(chances: dict[int, float]) -> list[Row]:
    first, last = min(chances), max(chances)
    width = 1 if len(chances) <= _ROWS else (last - first) // _ROWS + 1
    bands: dict[int, float] = {}
    for total, chance in chances.items():
        start = total - (total - first) % width
        bands[start] = bands.get(start, 0) + chance
    return [Row(_span(start, min(start + width - 1, last)), chance) for start, chance in bands.items()]


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first} to {last}"


def _bars(rows: list[Row]) -> list[str]:
    width = max(len(row.totals) for row in rows)
    tallest = max(row.chance for row in rows)
    # Plain # marks, because a Windows pipe cannot carry block characters.
    return [
        f"{totals:>{width}} {_percent(chance):>7} {'#' * round(_BAR_WIDTH * chance / tallest)}".rstrip()
        for totals, chance in rows
    ]


def _percent(chance: float) -> str:
    if chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 else f"{chance:.2%}"
