"""The letters that stand for a die, and the patterns that find dice in prose."""

import re

# German; Scandinavian; Finnish; Cyrillic, twice; Hebrew.
OTHER_LETTERS = "wtnкдק"
# Polish, Czech and Hungarian write k, which after dice means keep.
LETTERS = f"d{OTHER_LETTERS}k"
# A plain d66 is two dice, read as tens and units.
SIXTY_SIX_SIDES = "066"

_SIDES_IN_PROSE = "(?:4|6|8|10|12|20|66|100)"
# Other letters also occur in codes and model names (T20, K12, 4K60), so prose needs a count and a usual die.
# W and the Cyrillic letters are rare enough in codes to go without a count.
DICE_IN_PROSE = (
    r"(?:\d{0,4}[dD](?:\d{1,7}|%)"
    rf"|[1-9]\d?(?i:[{OTHER_LETTERS}k])(?:3|{_SIDES_IN_PROSE})(?!\d)"
    rf"|[WкКдД]{_SIDES_IN_PROSE}(?!\d))"
)
"""A pattern, with no groups, for dice such as `2d6` or `3W6`."""
ROLL_IN_PROSE = rf"(?<![\w/.#=-]){DICE_IN_PROSE}(?:[+−-](?:{DICE_IN_PROSE}|\d{{1,7}})){{0,9}}(?![\w/%])"
"""A pattern, with no groups, for dice and sums such as `2d6+1` or `3W6` among other words."""

FACTOR_IN_PROSE = r" ?[x×*] ?\d{1,7}(?:,\d{3})*(?!\w)"
# Books also write "1d4 + 1", "2d6 × 10" and "3d6x1,000".
SUM_IN_PROSE = rf"{ROLL_IN_PROSE}(?: ?[+−] ?(?:{ROLL_IN_PROSE}|\d{{1,7}}\b)){{0,9}}(?:{FACTOR_IN_PROSE})?"
"""`ROLL_IN_PROSE` with any spaced terms and factor that follow it. `as_notation` makes a match fit to roll."""

_OPERATOR = r"\)? ?[-+−*×/] ?\(?"
_TERM = rf"(?:{DICE_IN_PROSE}|\d{{1,7}})"
_MORE_WORDS = rf"(?: (?!{_TERM})\w{{1,40}}+){{1,2}}(?={_OPERATOR})"
_NAME = rf"[@＠](?:\{{[^{{}}\n]{{1,120}}\}}|\w{{1,120}}+(?:{_MORE_WORDS})?)"
NAMED_SUM_IN_PROSE = rf"(?<!\w)(?:{_TERM}{_OPERATOR}){{0,9}}{_NAME}(?:{_OPERATOR}(?:{_TERM}|{_NAME})){{0,9}}"
"""A pattern, with no groups, for a sum such as `1d4+@Guard`, of which no part may be offered as a roll.

Nor can the whole be, since prose does not show where a name of several words ends.
"""

STARTS_A_ROLL = re.compile(
    r"[\s({]*(?:/\w+\s|@|(?i:repeat) ?\(|(?:\d+ ?# ?|\d+[xX] |[xX]\d+ )?[({]*"
    rf"(?:@|\d*[dD][\d%F]|\d+(?i:[{OTHER_LETTERS}k])[\d%]|(?i:[{OTHER_LETTERS}k]){_SIDES_IN_PROSE}(?!\d)))"
)
"""Matches the start of what stands between `[[` and `]]` if that is a roll, and not a title."""


def as_notation(prose: str) -> str:
    return re.sub("[x×]", "*", prose).replace(",", "")


def one_die(sides: int) -> str:
    """The notation for a die with this many sides, which for 66 is not `1d66`."""
    return f"1d{SIXTY_SIX_SIDES if sides == 66 else sides}"
