"""Distinguishes a roll's comment from mistyped notation. All text here has been through `plain`."""

import re

from app.dice.errors import DiceError
from app.i18n import _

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


def check_comment(expression: str, comment: str) -> None:
    """Allow any comment after #, except in 3#1d20, with which some chat bots repeat a roll."""
    if "d" not in expression and _DICE.match(comment):
        raise DiceError(_("The dice come after the #, where they are only a comment. Put them first."))


def check_unmarked_comment(expression: str, comment: str) -> None:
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
