"""Parses typed text into an expression that is within the limits, for both the roller and the odds."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from app.dice.ambiguity import check_spelling
from app.dice.command import LABEL, Command, clean_notation, read_command
from app.dice.limits import DEFAULT_LIMITS, MAX_REPEATS, DiceError, DiceLimits, HashAdvised, too_big
from app.dice.names import Names
from app.dice.tree import Comparison, Layout, Node, Pool, layout_of, reading_of, sides_of
from app.i18n import _, ngettext

# Whatever the setting, deeper than this would exhaust Python's stack.
_DEEPEST = 50


class Expression(NamedTuple):
    tree: Node
    reading: str
    layout: Layout
    size: int
    """How many dice it starts with."""
    test: Comparison | None
    has_names: bool


def parse(text: str, limits: DiceLimits, names: Names | None = None) -> tuple[Command, Expression]:
    if len(text) > limits.max_roll_length:
        raise too_big(ngettext("{count:,} character", "{count:,} characters", limits.max_roll_length))
    command = read_command(text, names)
    expression = _parse_expression(command.expression, limits)
    if command.times is not None and not 1 <= command.times <= MAX_REPEATS:
        raise DiceError(_("A repeated roll can have 1 to {limit} results.", limit=MAX_REPEATS))
    _check_size(expression.size * (command.times or 1), limits)
    return command, expression


def parse_notation(notation: str) -> Expression:
    """Parse a filled-in `Formula`, which has no prefix, repeat or comment."""
    try:
        expression = _parse_expression(notation, DEFAULT_LIMITS)
    except HashAdvised as error:
        raise DiceError(error.in_formula) from error
    _check_size(expression.size, DEFAULT_LIMITS)
    return expression


def _check_size(dice: int, limits: DiceLimits) -> None:
    if dice > limits.max_dice:
        raise too_big(ngettext("{count:,} die", "{count:,} dice", limits.max_dice))


def check(text: str, limits: DiceLimits = DEFAULT_LIMITS, names: Names | None = None) -> None:
    """Raise `DiceError` if `text` is not a roll within the limits. No dice are rolled."""
    parse(text, limits, names)


# Keyed without the comment, which differs from roll to roll.
@lru_cache(maxsize=512)
def _parse_expression(typed: str, limits: DiceLimits) -> Expression:
    # Imported here so that commands which roll nothing do not wait for lark.
    from app.dice.grammar import build_tree

    notation = clean_notation(typed)
    unlabelled = re.sub(LABEL, "[]", notation)
    if _depth(unlabelled) > (deepest := min(limits.max_roll_depth, _DEEPEST)):
        raise too_big(ngettext("{count:,} bracket deep", "{count:,} brackets deep", deepest))
    check_spelling(unlabelled)
    tree = build_tree(notation)
    layout = layout_of(tree)
    pools = [part for part in layout if isinstance(part, Pool)]
    if any(len(pool.faces) > limits.max_sides for pool in pools):
        raise too_big(ngettext("{count:,} side", "{count:,} sides", limits.max_sides))
    size = sum(pool.size for pool in pools)
    return Expression(tree, reading_of(tree), layout, size, sides_of(tree), "@" in unlabelled)


def _depth(notation: str) -> int:
    return max(accumulate((mark in "({") - (mark in ")}") for mark in notation), default=0)
