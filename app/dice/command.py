"""Normalises a typed line, and splits it into prefix, expression and comment."""

import re
import string
from typing import NamedTuple

from app.dice.limits import DiceError
from app.dice.result import Visibility
from app.i18n import _

# Not NFKC, which would read 2d6² as 2d62. One character for one, so positions still fit the typed text.
_ASCII = {chr(code): chr(code).lower() for code in range(0x21, 0x7F)}
_PLAIN = str.maketrans(
    _ASCII
    | {chr(ord(typed) + 0xFEE0): plain for typed, plain in _ASCII.items()}
    | dict.fromkeys(string.whitespace + "\u00a0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " ")
    | dict.fromkeys("−–—‐‑‒", "-")
    | {"×": "*", "÷": "/"}
)
_LABEL_OR_NOTATION = re.compile(r"[\[［]([^\[\]［］]*)[\]］]|.[^\[［]*", re.DOTALL)

LABEL = r"\[[^\[\]]*\]"


def plain(text: str) -> str:
    """Lower case, with unusual spaces, dashes and full-width characters as ASCII. The patterns here expect it."""
    return text.translate(_PLAIN)


def clean_notation(typed: str) -> str:
    """The expression in the characters that the grammar reads. Labels in [brackets] keep their spelling."""
    return _LABEL_OR_NOTATION.sub(_clean_part, typed).strip()


def _clean_part(part: re.Match[str]) -> str:
    if part[1] is not None:
        return f"[{' '.join(part[1].split())}]"
    notation = " ".join(re.split(" +", plain(part[0])))
    return re.sub(r"([<>=]) ?=", r"\1=", notation.replace("≥", ">=").replace("≤", "<=")).replace("==", "=")


_LETTER = r"[^\W\d_]"
_KEYWORD = (
    rf"(?:(?:df)?(?:[kdp][hl]|r[or]|cs|[kdrxe])|d?f)(?!{_LETTER}|['’])"
    r"|(?:floor|ceil|round|min|max) *\(|(?:min|max) *-?\d"
)
# Without a #, a comment starts at the first word, after a space, that is not notation.
COMMENT_START = rf"[\"'“‘«(]?(?!{_KEYWORD}){_LETTER}"

_DICE = re.compile(rf"(?<!{_LETTER})d(?:\d|%)|\d ?d ?(?:\d|f\b)")
_EDGE = r"(?:adv|advantage|dis|disadv|disadvantage)"
_ADVANTAGE = re.compile(rf"^\W*{_EDGE}\b|\b{_EDGE}\W*$|\b(?:with|at|w/) *{_EDGE}\b")
_ADVANTAGE_ADVICE = _(
    "For advantage keep the higher die, as in 2d20kh1; for disadvantage the lower, as in 2d20kl1. "
    "If the words are only a comment, put # before them."
)
# Words that a number can follow in an ordinary comment, as in "DC 15".
_NOT_SPEECH = r"(?!(?:vs|dc|ac|tn|at|on|to|in) *\d)"
_SLIPS = re.compile(
    "|".join(
        (
            _DICE.pattern,  # 1d8 fire and 1d6 cold
            r"[-+*/<>=≥≤] *[\d(]",  # 1d20 dex +3
            r"\b(?:x|[kd][hl]) ?\d",  # 2d6 gold x10
            rf"^{_NOT_SPEECH}{_LETTER}+\d",  # 4d6 hk3
            rf"^{_NOT_SPEECH}{_LETTER}{{1,2}} +\d",  # 4d6 hk 3
            r"^(?:[a-z]|min|max|cf|xo)$",  # 1d20+1 O
            r"^(?:[kdp][hl]\w|[hl]k|plus|minus|times|divided|reroll|explode|exploding)\b",
            r"^(?:keep|drop|take)(?: +the)? +(?:\d|(?:high|low)(?:est|er)?$|highest|lowest|best|worst)",
            r"^(?:keep|drop|highest|lowest)(?: +\d+)?$",
        )
    )
)
# The end of an expression that could as well be the start of a sentence: "x marks the spot", "max 3 targets".
_LOOSE_END = re.compile(r" ([kdxe]|(?:min|max) +\d+)$")


def _check_comment(expression: str, comment: str) -> None:
    """Allow any comment after #, except in 3#1d20, with which some chat bots repeat a roll."""
    if "d" not in expression and _DICE.match(comment):
        raise DiceError(_("The dice come after the #, where they are only a comment. Put them first."))


def _check_unmarked_comment(expression: str, comment: str) -> None:
    """Refuse a comment without a # if it could have been meant as part of the roll."""
    if _ADVANTAGE.search(comment):
        raise DiceError(_ADVANTAGE_ADVICE)
    if loose := _LOOSE_END.search(expression):
        raise DiceError(
            _("“{text}” could belong to the roll or the comment. Put # where the comment starts.", text=loose[1])
        )
    if _SLIPS.search(comment) or "d" not in expression:
        raise DiceError(
            _("“{text}” may be a slip in the roll. Correct it, or put # before it if it is a comment.", text=comment)
        )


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
        _check_comment(expression, rest[1:].strip())
        return typed[:end], typed[end + 1 :].strip()
    if rest:
        _check_unmarked_comment(expression, rest)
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
