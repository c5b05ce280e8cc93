"""Normalises a typed line, and splits it into prefix, expression and comment."""

import re
import string
from typing import NamedTuple

from app.dice.limits import DiceError, HashAdvised, stray_words
from app.dice.modifiers import whole_number
from app.dice.names import Names, NoValues
from app.dice.result import Visibility
from app.dice.spelling import LETTERS, OTHER_LETTERS
from app.i18n import _

# Not NFKC, which would read 2d6² as 2d62. One character for one, so positions still fit the typed text.
_ASCII = {chr(code): chr(code).lower() for code in range(0x21, 0x7F)}
_PLAIN = str.maketrans(
    _ASCII
    | {chr(ord(typed) + 0xFEE0): plain for typed, plain in _ASCII.items()}
    | dict.fromkeys(string.whitespace + "\u00a0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " ")
    | dict.fromkeys("−–—‐‑‒", "-")
    | {"×": "*", "÷": "/", "К": "к", "Д": "д", "Х": "х"}
)
_LABEL_OR_NOTATION = re.compile(r"[\[［]([^\[\]［］]*)[\]］]|.[^\[［]*", re.DOTALL)

LABEL = r"\[[^\[\]]*\]"
_VALUE = rf"@-?\d+{LABEL}"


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
    rf"|[{OTHER_LETTERS}](?:\d|(?<=[-+*/(,=] .)%)"
)
# Without a #, a comment starts at the first word, after a space, that is not notation.
COMMENT_START = rf"[\"'“‘«(]?(?!{_KEYWORD}){_LETTER}"

_DICE = re.compile(rf"(?<!{_LETTER})d(?:\d|%)|\d ?d ?(?:\d|f\b)")
_OTHER_DICE = re.compile(rf"(?<!{_LETTER})[{OTHER_LETTERS}k][\d%]")
_EDGE = r"(?:adv|advantage|dis|disadv|disadvantage|(?:des)?(?:ventaja|vantagem)|(?:dés)?avantage|(?:vor|nach)teil)"
_ADVANTAGE = re.compile(rf"^\W*{_EDGE}\b|\b{_EDGE}\W*$|\b(?:with|at|w/|con|com|avec|mit) *{_EDGE}\b")
_ADVANTAGE_ADVICE = _(
    "For advantage keep the higher die, as in 2d20kh1; for disadvantage the lower, as in 2d20kl1. "
    "If the words are only a comment, put # before them."
)
# Words that a number can follow in an ordinary comment, as in "DC 15" and its translations.
_NOT_SPEECH = r"(?!(?:vs|dc|cd|dd|sg|ac|ca|rk|tn|at|on|to|in) *\d)"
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
    """Allow any comment after #, unless it holds the only dice, as in 2+1#1d20."""
    if "d" not in expression and not _OTHER_DICE.search(expression) and _DICE.match(comment):
        raise DiceError(_("The dice come after the #, where they are only a comment. Put them first."))


def _check_unmarked_comment(expression: str, comment: str) -> None:
    """Refuse a comment without a # if it could have been meant as part of the roll."""
    if _ADVANTAGE.search(comment):
        raise DiceError(_ADVANTAGE_ADVICE)
    if loose := _LOOSE_END.search(expression):
        raise DiceError(
            _("“{text}” could belong to the roll or the comment. Put # where the comment starts.", text=loose[1])
        )
    in_english = "d" in re.sub(_VALUE, "", expression)
    has_dice = in_english or "@" in expression or _OTHER_DICE.search(expression)
    if _SLIPS.search(comment) or not has_dice or (not in_english and _OTHER_DICE.search(comment)):
        raise DiceError(
            _("“{text}” may be a slip in the roll. Correct it, or put # before it if it is a comment.", text=comment)
        )


_VISIBILITY: dict[str, Visibility] = {"/gmroll": "gm", "/gr": "gm", "/blindroll": "blind", "/br": "blind"}
_PREFIX = re.compile(rf" *([/!]r(?:oll)?|{'|'.join(_VISIBILITY)})(?:(?![^\W\d])|(?=d[\d%]))")
_INLINE_START = re.compile(r" *\[\[")
_INLINE = re.compile(rf" *\[\[((?:[^\[\]]|{LABEL})*+)\]\]")
# It stops at each @, since only the names themselves say where one of several words ends.
_EXPRESSION = re.compile(rf"(?:{LABEL}|[^ #@]| ++(?!{COMMENT_START}))*+")

_DICE_FOLLOW = rf"(?=[({{ ]*(?:@|\d*[{LETTERS}][\d%]|\d*df\b))"
# Without its space, 6x4d6 could as well multiply.
_REPEAT_BEFORE = re.compile(rf" *(?:(\d+)(?: *# *|[xх] +)|x(\d+) +){_DICE_FOLLOW}")
_REPEAT_START = re.compile(r" *repeat *\(")
_REPEAT_CALL = re.compile(r" *repeat *\(([^#]*), *(\d+) *\)")


class Command(NamedTuple):
    expression: str
    """Each name in it has been given its value, as in `@3[Strength]`."""
    comment: str
    visibility: Visibility = "public"
    times: int | None = None
    """How many results a repeated roll asks for."""


def is_roll(text: str) -> bool:
    """Whether a chat line asks for a roll."""
    line = plain(text)
    return bool(_PREFIX.match(line) or _INLINE_START.match(line))


def read_command(text: str, names: Names | None = None) -> Command:
    prefix = _PREFIX.match(plain(text))
    body = text[prefix.end() :] if prefix else text
    command = _read_inline(body, names) if _INLINE_START.match(plain(body)) else _read_repeated(body, names)
    return command._replace(visibility=_VISIBILITY.get(prefix[1], "public")) if prefix else command


def _read_repeated(typed: str, names: Names | None) -> Command:
    line = plain(typed)
    if before := _REPEAT_BEFORE.match(line):
        return Command(*_split(typed[before.end() :], names), times=whole_number(before[1] or before[2]))
    if not _REPEAT_START.match(line):
        return Command(*_split(typed, names))
    if not (call := _REPEAT_CALL.match(line)):
        raise DiceError(_("repeat takes a roll and a number of results, as in repeat(4d6kh3, 6)."))
    inner = Command(*_split(typed[call.start(1) : call.end(1)], names), times=whole_number(call[2]))
    return _with_comment(inner, typed[call.end() :], _("Only a comment may follow repeat(…)."))


def _read_inline(typed: str, names: Names | None) -> Command:
    inline = _INLINE.match(plain(typed))
    if not inline:
        raise DiceError(_("A roll that starts with [[ must be closed with ]]."))
    inner = _read_repeated(typed[inline.start(1) : inline.end(1)], names)
    refusal = _("Only a comment may follow ]]. Put the whole roll inside [[ and ]].")
    return _with_comment(inner, typed[inline.end() :], refusal)


def _with_comment(inner: Command, after: str, refusal: str) -> Command:
    """Only a comment may follow a closed roll, or [[1d8+2]]*2 would be read as 1d8+2*2."""
    rest = plain(after).strip()
    if rest and not rest.startswith("#") and not re.match(COMMENT_START, rest):
        raise DiceError(refusal)
    return inner._replace(comment=f"{inner.comment} {_comment(inner.expression, after)}".strip())


def _split(typed: str, names: Names | None) -> tuple[str, str]:
    """The expression, with the values of its names, and the comment."""
    line, expression, end = plain(typed), "", 0
    while found := _EXPRESSION.match(line, end):
        expression, end = expression + typed[end : found.end()], found.end()
        if not line.startswith("@", end):
            break
        if names is None:
            raise NoValues(_("A name after @ takes its value from a character’s sheet, and this roll has none."))
        value, length = names.read(typed[end + 1 :])
        expression, end = expression + value, end + 1 + length
    if not line[:end].strip():
        raise DiceError(_("There is nothing to roll. Start with the dice, such as 2d6+1."))
    return expression, _comment(expression, typed[end:])


def _comment(expression: str, after: str) -> str:
    if not (rest := plain(after).strip()):
        return ""
    if rest.startswith("#"):
        _check_comment(plain(expression), rest[1:].strip())
        return after[plain(after).index("#") + 1 :].strip()
    try:
        _check_unmarked_comment(plain(expression).strip(), rest)
    except DiceError as error:
        raise HashAdvised(error.detail, stray_words(after.strip())) from error
    return after.strip()
