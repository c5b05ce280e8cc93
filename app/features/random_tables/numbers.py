"""Reading the numbers of a printed table: the range of a row, and the die in a header."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from app.dice import plain
from app.dice.spelling import LETTERS

OPEN = 10**9
"""The far end of a range such as `11+`."""
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
MAX_DICE, MAX_SIDES = 10, 10_000

_NUMBER = r"-?\d{1,5}"
_OR = "(?:or|and|oder|und|o|ou|et|y|e)"
_MORE = rf"\+|{_OR} (?:more|higher|above|over|greater|up|mehr|höher|más|plus|mais)\b"
_LESS = rf"{_OR} (?:less|lower|below|under|fewer|weniger|niedriger|menos|moins)\b"
_UP_TO = "(?:≤|<=|up to|hasta|até|bis)"
# "1 a 3" is a range in Spanish and Portuguese, but "2 a 10 foot pole" is a row.
_BARE_A = r"a(?= \d+[*_]{0,2}(?:[.:)]|$))"
_RANGE = re.compile(
    rf"(?P<first>{_NUMBER})(?: ?(?:-{{1,2}}|\.\.\.?|…|~) ?| (?:to|bis|à|al|até|hasta|{_BARE_A}) )(?P<last>{_NUMBER})"
    rf"|(?P<least>{_NUMBER}) ?(?:{_MORE})|(?:≥|>=) ?(?P<at_least>{_NUMBER})|> ?(?P<above>{_NUMBER})"
    rf"|(?P<most>{_NUMBER}) ?(?:{_LESS}|-$)|{_UP_TO} ?(?P<at_most>{_NUMBER})|< ?(?P<below>{_NUMBER})"
    r"|(?P<listed>\d{1,5}(?:(?: ?[,/] ?| (?:or|o|ou|oder) )\d{1,5}){1,9})"
    rf"|(?P<only>{_NUMBER})"
)
_LEADING = re.compile(
    rf"[*_(]{{0,2}}(?P<key>{_RANGE.pattern})(?P<mark>[*_]{{0,2}}(?:[.:)]|\ ?[-|=:](?= ))?)[*_]{{0,2}}(?: +|$)"
)
_ONE_NUMBER = re.compile(r"(?P<key>\d{1,5})(?P<mark> -) +")
_TERM = rf"(\d{{0,2}})[{LETTERS}](\d{{1,5}}|%)"
_DIE = re.compile(rf"(?<![^\W_]){_TERM}(?: ?\+ ?{_TERM})?(?: ?([+-]) ?(\d{{1,3}}))?(?![^\W_])")


class Span(NamedTuple):
    low: int
    high: int

    def __str__(self) -> str:
        if self.low == -OPEN or self.high == OPEN:
            return f"≤{self.high}" if self.low == -OPEN else f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Numbered(NamedTuple):
    """A line that starts with a range."""

    key: str
    marked: bool
    """Whether punctuation sets the range apart from the text."""
    text: str


class Die(NamedTuple):
    sides: tuple[int, ...]
    bonus: int = 0
    digits: bool = False
    """Whether the dice are read as digits, as those of a d66 are, and not added."""

    def __str__(self) -> str:
        if self.digits:
            return "d" + "".join(map(str, self.sides))
        counts = {sides: self.sides.count(sides) for sides in self.sides}
        terms = "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in counts.items())
        return f"{terms}{self.bonus:+}" if self.bonus else terms

    def total(self, faces: tuple[int, ...]) -> int:
        return int("".join(map(str, faces))) if self.digits else sum(faces) + self.bonus

    @property
    def span(self) -> Span:
        return Span(self.total((1,) * len(self.sides)), self.total(self.sides))

    def totals(self) -> Sequence[int]:
        if self.digits:
            return list(map(self.total, product(*(range(1, sides + 1) for sides in self.sides))))
        return range(self.span.low, self.span.high + 1)

    def ways(self) -> dict[int, int]:
        """In how many ways each total comes up."""
        if self.digits:
            return dict.fromkeys(self.totals(), 1)
        ways = {self.bonus: 1}
        for sides in self.sides:
            before, ways = ways, {}
            for (total, count), face in product(before.items(), range(1, sides + 1)):
                ways[total + face] = ways.get(total + face, 0) + count
        return ways


def read_spans(key: str) -> tuple[Span, ...]:
    """The numbers that a cell such as `01–05` stands for. Empty if it is no range. A lone `0` or `00` is read as 0."""
    found = _RANGE.fullmatch(" ".join(plain(key).split()).strip("*_`().:% ")) if len(key) < 60 else None
    match {name: text for name, text in found.groupdict().items() if text} if found else {}:
        case {"first": first, "last": last}:
            low, high = int(first), int(last)
            high = 10 ** len(last) if high == 0 < low else high
            return (Span(low, high),) if low <= high else ()
        case {"least": text} | {"at_least": text}:
            return (Span(int(text), OPEN),)
        case {"above": text}:
            return (Span(int(text) + 1, OPEN),)
        case {"most": text} | {"at_most": text}:
            return (Span(-OPEN, int(text)),)
        case {"below": text}:
            return (Span(-OPEN, int(text) - 1),)
        case {"listed": text} | {"only": text}:
            return tuple(Span(int(number), int(number)) for number in re.findall(_NUMBER, text))
    return ()


def read_numbered(line: str) -> Numbered | None:
    line = line.strip().lstrip("\ufeff\u200b")
    spelt = plain(line[:80])
    # In "1 - 3 wolves" the dash may be either. It is a range unless that would run backwards.
    for found in filter(None, (_LEADING.match(spelt), _ONE_NUMBER.match(spelt))):
        if read_spans(found["key"]):
            return Numbered(line[slice(*found.span("key"))], bool(found["mark"]), line[found.end() :].strip())
    return None


def read_dashed(line: str) -> Numbered | None:
    """The other reading of "1 - 3 wolves": row 1."""
    found = _ONE_NUMBER.match(plain(line.strip()))
    return found and Numbered(found["key"], True, line.strip()[found.end() :])


def find_die(text: str, at_start: bool = False) -> Die | None:
    """The first die that a header names."""
    found = (_DIE.match if at_start else _DIE.search)(plain(text[:200]).lstrip("*_( "))
    if found is None:
        return None
    sides: list[int] = []
    for count, faces in (found.group(1, 2), found.group(3, 4)):
        if faces:
            sides += [100 if faces in ("%", "00") else int(faces)] * int(count or 1)
    bonus = int(found[5] + found[6]) if found[6] else 0
    if len(sides) == 1 and not bonus and re.fullmatch(r"([468])\1{1,2}", digits := str(sides[0])):
        return Die(tuple(map(int, digits)), digits=True)
    possible = 0 < len(sides) <= MAX_DICE and min(sides) > 1 and max(sides) <= (MAX_SIDES if len(sides) == 1 else 100)
    return Die(tuple(sides), bonus) if possible else None
