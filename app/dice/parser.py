"""From typed text to a checked expression: the one parse that the roller and the odds share."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from app.dice.ambiguity import check_spelling
from app.dice.characters import LABEL, clean_notation
from app.dice.command import Command, read_command
from app.dice.layout import Layout, layout_of, reading_of
from app.dice.limits import DiceLimits, check_limit
from app.dice.tree import Node, Pool

# Whatever the setting, deeper than this would exhaust Python's stack.
_DEEPEST = 50


class Expression(NamedTuple):
    tree: Node
    reading: str
    layout: Layout


def parse(text: str, limits: DiceLimits) -> tuple[Command, Expression]:
    check_limit(len(text), limits.max_roll_length, "characters")
    command = read_command(text)
    return command, _parse_expression(command.expression, limits)


# Keyed without the comment, which differs from roll to roll.
@lru_cache(maxsize=512)
def _parse_expression(typed: str, limits: DiceLimits) -> Expression:
    # Imported here so that commands which roll nothing do not wait for lark.
    from app.dice.grammar import build_tree

    notation = clean_notation(typed)
    unlabelled = re.sub(LABEL, "[]", notation)
    check_limit(_depth(unlabelled), min(limits.max_roll_depth, _DEEPEST), "brackets deep")
    check_spelling(unlabelled)
    tree = build_tree(notation)
    layout = layout_of(tree)
    pools = [part for part in layout if isinstance(part, Pool)]
    check_limit(sum(pool.size for pool in pools), limits.max_dice, "dice")
    check_limit(max((len(pool.faces) for pool in pools), default=0), limits.max_sides, "sides")
    return Expression(tree, reading_of(tree), layout)


def _depth(notation: str) -> int:
    return max(accumulate((mark in "({") - (mark in ")}") for mark in notation), default=0)
