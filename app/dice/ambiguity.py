"""Refuses spellings that other dice rollers read in different ways, and offers the clear ones."""

import re
from collections.abc import Iterator

from app.dice.arithmetic import Exact
from app.dice.limits import DiceError, HashAdvised
from app.dice.spelling import OTHER_LETTERS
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
    reading_of,
    unwrapped,
)
from app.i18n import _, join

_BARE_REROLL = re.compile(r"(?<=[\d%f!xhl]) ?r(?![a-z]) ?([<>]?=? ?\d+)?")
_BARE_COMPARISON = re.compile(r"([<>])(?!=) ?(-?\d{1,16}(?![\d.]| ?d))?")
_NOT_EQUAL = re.compile(r"(?<!!)! ?= ?(\d+)")
_EXPLODE_OR_TEST = re.compile(r"[!xe] ?[<>]?=(?! ?-?\d)")
_TIMES_OR_EXPLODE = re.compile(rf"(?<!ma)x ?(?:[({{@]|\d* ?d ?[\d%f]|(?:\d*[{OTHER_LETTERS}]|\d+k)[\d%])| x -\d")
_TIMES_OR_REPEAT = re.compile(r"(\d+) ?x ?([^@\[]+)")
# "2d20+5k1" is likelier a misplaced keep than five dice.
_DIE_OR_KEEP = re.compile(r"d ?[\d%f].*?(?<!min)(?<!max)(?<!min )(?<!max )(?<!=)(?<!= )[-+*/] ?(\d*)k(\d+)")
_ROLL_AND_KEEP = re.compile(r"(10|[2-9])k([123579])")
# "8d6 d4" is likelier a lost plus than a drop; "4d6 d1" is not.
_DIE_OR_DROP = re.compile(rf"[d{OTHER_LETTERS}] ?\d+ d ?([4-9]|[1-9]\d+)")
_X_ADVICE = _("x multiplies only by a plain number. Write * to multiply, or ! to explode.")


def check_spelling(notation: str) -> None:
    """Refuse every ambiguous spelling in `notation`, whose labels have been blanked."""
    if problems := list(_ambiguities(notation)):
        if _TIMES_OR_EXPLODE.search(notation):
            raise HashAdvised(join(" ", problems), _X_ADVICE)
        raise DiceError(join(" ", problems))


def _ambiguities(notation: str) -> Iterator[str]:
    if found := _BARE_REROLL.search(notation):
        target = re.sub(r"([<>])(?!=)", r"\1=", (found[1] or "1").replace(" ", ""))
        yield _("Dice rollers disagree on r. Write ro{n} to reroll once, or rr{n} to reroll until clear.", n=target)
    if found := _BARE_COMPARISON.search(notation):
        yield _bare_comparison(found[1], found[2])
    if found := _NOT_EQUAL.search(notation):
        yield _("!= could mean “is not” or “explode on”. Write !{n} to explode, or test with >=, <= or =.", n=found[1])
    if _EXPLODE_OR_TEST.search(notation):
        yield _("Dice explode on a plain number, as in 2d6!>=5. To test the total, write it as (2d6!)>=1d8.")
    if _TIMES_OR_EXPLODE.search(notation):
        if found := _TIMES_OR_REPEAT.fullmatch(notation):
            yield _(
                "That could repeat or multiply. Write {n}#{dice} for {n} results, or {n}*{dice} to multiply.",
                n=found[1],
                dice=found[2].strip(),
            )
        else:
            yield _X_ADVICE
    if found := _DIE_OR_KEEP.search(notation):
        yield _(
            "“{size}k{n}” could be dice or a keep. Write {size}d{n} for dice, or put kh{n} straight after the dice.",
            size=found[1],
            n=found[2],
        )
    if found := _DIE_OR_DROP.search(notation):
        yield _("“d{n}” could be another die or a drop. Write +d{n} to add it, or dl{n} to drop.", n=found[1])


def _bare_comparison(sign: str, number: str | None) -> str:
    if number is None:
        return _("Some dice rollers read {op} as {op}= and some do not. Write {op}= and the exact target.", op=sign)
    return _(
        "Dice rollers disagree on whether {op}{n} includes {n}. "
        "Write {op}={n} to include it, or {op}={beyond} to leave it out.",
        op=sign,
        n=number,
        beyond=int(number) + (1 if sign == ">" else -1),
    )


def check_roll_and_keep(dice: str) -> None:
    """Refuse 5k3, which in some games keeps three of five d10. With the sides of a usual die, as in 8k6, it is dice."""
    if (found := _ROLL_AND_KEEP.fullmatch(dice)) and int(found[1]) >= int(found[2]):
        raise DiceError(
            _(
                "“{size}k{n}” could be dice or a keep. Write {size}d{n} for dice, or {size}d10kh{n} to roll and keep.",
                size=found[1],
                n=found[2],
            )
        )


def check_comparison(test: Comparison) -> None:
    """Refuse a test such as 6d10>=7, which Roll20 reads as a count of dice and others as a test of the total."""
    left = test.left.inner if isinstance(test.left, Labelled) else test.left
    target = _leading_number(test.right)
    if target is None or not isinstance(left, Pool | Group):
        return
    dice, rest = reading_of(left), test.comparison + reading_of(test.right)
    total, each = f"({dice}){rest}", f"{dice}cs{rest}"
    if isinstance(left, Group) and not _keeps_one_total(left):
        raise DiceError(_("That could test the total or each part. Write {total} to test the total.", total=total))
    if isinstance(left, Pool) and left.counts is None and _is_several(left) and _can_show(left, target):
        raise DiceError(
            _(
                "That could test the total or each die. Write {each} to count dice, or {total} to test the total.",
                each=each,
                total=total,
            )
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
