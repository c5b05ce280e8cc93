"""Splits a typed line into prefix, expression and comment."""

import re
from typing import NamedTuple

from app.dice.characters import LABEL, plain
from app.dice.comments import COMMENT_START, check_comment, check_unmarked_comment
from app.dice.errors import DiceError
from app.dice.result import Visibility
from app.i18n import _

_VISIBILITY: dict[str, Visibility] = {"/gmroll": "gm", "/gr": "gm", "/blindroll": "blind", "/br": "blind"}
_PREFIX = re.compile(rf" *([/!]r(?:oll)?|{'|'.join(_VISIBILITY)})(?:(?![^\W\d])|(?=d[\d%]))")
_INLINE_START = re.compile(r" *\[\[")
_INLINE = re.compile(rf" *\[\[((?:[^\[\]]|{LABEL})*+)\]\]")
_EXPRESSION = re.compile(rf"(?:{LABEL}|[^ #]| ++(?!{COMMENT_START}))*+")


class Command(NamedTuple):
    expression: str
    comment: str
    visibility: Visibility


def is_roll(text: str) -> bool:
    """Whether a chat line asks for a roll."""
    line = plain(text)
    return bool(_PREFIX.match(line) or _INLINE_START.match(line))


def read_command(text: str) -> Command:
    prefix = _PREFIX.match(plain(text))
    visibility = _VISIBILITY.get(prefix[1], "public") if prefix else "public"
    body = text[prefix.end() :] if prefix else text
    expression, comment = _split_inline(body) if _INLINE_START.match(plain(body)) else _split(body)
    return Command(expression, comment, visibility)


def _split(typed: str) -> tuple[str, str]:
    line = plain(typed)
    found = _EXPRESSION.match(line)
    end = found.end() if found else 0
    expression, rest = line[:end].strip(), line[end:].strip()
    if not expression:
        raise DiceError(_("There is nothing to roll. Start with the dice, such as 2d6+1."))
    if rest.startswith("#"):
        check_comment(expression, rest[1:].strip())
        return typed[:end], typed[end + 1 :].strip()
    if rest:
        check_unmarked_comment(expression, rest)
    return typed[:end], typed[end:].strip()


def _split_inline(typed: str) -> tuple[str, str]:
    inline = _INLINE.match(plain(typed))
    if not inline:
        raise DiceError(_("A roll that starts with [[ must be closed with ]]."))
    expression, inner_comment = _split(typed[inline.start(1) : inline.end(1)])
    # Only a comment may follow, or [[1d8+2]]*2 would be read as 1d8+2*2.
    longer, outer_comment = _split(f"{expression} {typed[inline.end() :]}")
    if longer.strip() != expression.strip():
        raise DiceError(_("Only a comment may follow ]]. Put the whole roll inside [[ and ]]."))
    return expression, f"{inner_comment} {outer_comment}".strip()
