"""Refuses spellings that other dice rollers read in different ways, and offers the clear ones."""

import re
from collections.abc import Callable

from app.dice.arithmetic import Exact
from app.dice.errors import DiceError
from app.dice.layout import reading_of
from app.dice.tree import (
    Chain,
    Comparison,
    Group,
    Labelled,
    Negative,
    Node,
    Number,
    Pool,
    kept_ranks,
    unwrapped,
)


def _bare_comparison(found: re.Match[str]) -> str:
    sign, number = found[1], found[2]
    if number is None:
        return f"Some dice rollers read {sign} as {sign}= and some do not. Write {sign}= and the exact target."
    beyond = int(number) + (1 if sign == ">" else -1)
    return (
        f"Dice rollers disagree on whether {sign}{number} includes {number}. "
        f"Write {sign}={number} to include it, or {sign}={beyond} to leave it out."
    )


def _bare_reroll(found: re.Match[str]) -> str:
    target = re.sub(r"([<>])(?!=)", r"\1=", (found[1] or "1").replace(" ", ""))
    return f"Dice rollers disagree on r. Write ro{target} to reroll once, or rr{target} to reroll until clear."


def _not_equal(found: re.Match[str]) -> str:
    return f"!= could mean “is not” or “explode on”. Write !{found[1]} to explode, or test with >=, <= or =."


def _threshold_or_test(_: re.Match[str]) -> str:
    return "Dice explode on a plain number, as in 2d6!>=5. To test the total, write it as (2d6!)>=1d8."


def _times_or_explode(_: re.Match[str]) -> str:
    return "x multiplies only by a plain number. Write * to multiply, or ! to explode."


def _die_or_drop(found: re.Match[str]) -> str:
    number = found[1]
    return f"“d{number}” could be another die or a drop. Write +d{number} to add it, or dl{number} to drop."


_TRAPS: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], str]], ...] = (
    (re.compile(r"(?<=[\d%f!xhl]) ?r(?![a-z]) ?([<>]?=? ?\d+)?"), _bare_reroll),
    (re.compile(r"([<>])(?!=) ?(-?\d{1,16}(?![\d.]| ?d))?"), _bare_comparison),
    (re.compile(r"(?<!!)! ?= ?(\d+)"), _not_equal),
    (re.compile(r"[!xe] ?[<>]?=(?! ?-?\d)"), _threshold_or_test),
    (re.compile(r"(?<!ma)x ?(?:[({]|\d* ?d ?[\d%f])| x -\d"), _times_or_explode),
    # "8d6 d4" is likelier a lost plus than a drop; "4d6 d1" is not.
    (re.compile(r"d ?\d+ d ?([4-9]|[1-9]\d+)"), _die_or_drop),
)


def check_spelling(notation: str) -> None:
    """`notation` has had its labels blanked."""
    problems = [explain(found) for trap, explain in _TRAPS if (found := trap.search(notation))]
    if problems:
        raise DiceError(" ".join(problems))


def check_comparison(test: Comparison) -> None:
    """Roll20 reads 6d10>=7 as a count of dice, where others test the total."""
    left = test.left.inner if isinstance(test.left, Labelled) else test.left
    target = _leading_number(test.right)
    if target is None or not isinstance(left, Pool | Group):
        return
    subject, rest = reading_of(left), test.comparison + reading_of(test.right)
    if isinstance(left, Group) and not _keeps_one_total(left):
        raise DiceError(f"That could test the total or each part. Write ({subject}){rest} to test the total.")
    if isinstance(left, Pool) and left.counts is None and _is_several(left) and _can_show(left, target):
        raise DiceError(
            f"That could test the total or each die. Write {subject}cs{rest} to count dice, "
            f"or ({subject}){rest} to test the total."
        )


def _leading_number(node: Node) -> Exact | None:
    match unwrapped(node):
        case Number(_, value):
            return value
        case Chain(first, _):
            return _leading_number(first)
        case Negative(inner):
            number = _leading_number(inner)
            return None if number is None else -number
    return None


def _keeps_one_total(group: Group) -> bool:
    return len(group.members) > 1 and len(kept_ranks(group.selections, len(group.members))) == 1


def _is_several(pool: Pool) -> bool:
    dropped = sum(selection.amount for selection in pool.selections)
    size = pool.size + (dropped + 1 if pool.grows else 0)
    return len(kept_ranks(pool.selections, size)) > 1


def _can_show(pool: Pool, target: Exact) -> bool:
    return pool.bound(pool.faces[0]) <= target and (pool.compounds or target <= pool.bound(pool.faces[-1]))
