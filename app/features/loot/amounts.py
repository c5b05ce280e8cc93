"""Quantities as people write them: `1,250`, `2k`, `twenty-five`, `3d6 × 10`, `2-8`."""

import re
from collections.abc import Callable, Iterable, Mapping

from app.dice import DICE_IN_PROSE
from app.features.loot.model import MAX_COUNT
from app.rules import Refusal, _

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: at for at, word in enumerate(_UNITS.split(), 1)}
_VALUES |= {word: at * 10 for at, word in enumerate(_TENS.split(), 2)}
_FACTORS = {"dozen": 12, "hundred": 100, "thousand": 1_000}
_SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{'|'.join(_UNITS.split()[:9])}))?|{_UNITS.replace(' ', '|')})\b"

WORDS = (
    rf"(?:(?:half a|a half)[ -]dozen|(?:an?|{_SMALL})(?: (?:dozen|hundred|thousand)\b(?:(?: and)? {_SMALL})?){{0,3}})"
)
DICE = rf"{DICE_IN_PROSE}(?: ?[+-] ?\d{{1,6}})?"
NUMBER = r"(?:\d{1,3}(?:[,.'’ ]\d{3})+(?!\d)|\d+(?:[.,/]\d+)?)(?:k\b)?"
FIGURES = rf"(?:{DICE}(?: ?[x×*] ?{NUMBER})?|{NUMBER}(?:(?:[-–]| to ){NUMBER})?)"
SIGN = "[$£€¥₽₹¤]"
SHORT_COIN = r"(?:[gscpe]\.?p\b\.?|cr\b)"
_COIN = (
    rf"(?:{SHORT_COIN}|(?:gold|silver|copper|platinum|electrum)(?: pieces?| coins?|(?=$|[,;.]| and ))|credits|coins)"
)
MONEY = rf"(?:{SIGN} ?{NUMBER}|(?:{FIGURES}|{WORDS}) ?{_COIN})"
QUANTITY = rf"(?:\d|{SIGN}|{DICE}|{WORDS} )"
"""How a thing with a quantity starts."""
OUTSIDE = r"(?![^(\[]*[)\]])"
"""Not within brackets."""


def count_of(amount: str, roll: Callable[[str], int]) -> int:
    """`amount` matches `WORDS` or `FIGURES`."""
    if re.fullmatch(WORDS, amount, re.IGNORECASE):
        count = _spelt(amount.casefold())
    elif rolled := re.fullmatch(rf"({DICE})(?: ?[xX×*] ?(.+))?", amount):
        count = max(1, roll(rolled[1])) * _whole(rolled[2] or "1")
    elif ends := re.fullmatch(rf"({NUMBER})(?:[-–]| to )({NUMBER})", amount):
        count = _between(_whole(ends[1]), _whole(ends[2]), roll)
    else:
        count = _whole(amount)
    if not 1 <= count <= MAX_COUNT:
        raise Refusal(_("A quantity is from 1 to {limit:,}.", limit=MAX_COUNT))
    return count


def _spelt(words: str) -> int:
    return 6 if "half" in words else added_up(re.split("[ -]", words), _VALUES, _FACTORS)


def added_up(words: Iterable[str], values: Mapping[str, int], factors: Mapping[str, int]) -> int:
    thousands = rest = 0
    for word in words:
        if factors.get(word) == 1_000:
            thousands, rest = (rest or 1) * 1_000, 0
        else:
            rest = (rest or 1) * factors[word] if word in factors else rest + values.get(word, 0)
    return thousands + rest or 1


def _between(low: int, high: int, roll: Callable[[str], int]) -> int:
    """Older books write `2-8` for 2d4, `2-5` for 1d4+1, and `100-600` for 1d6 × 100."""
    if not 0 < low < high:
        raise Refusal(_("A range goes from a smaller quantity to a larger one, such as “2-8 gems”."))
    if low % 10 == high % 10 == 0:
        return _between(low // 10, high // 10, roll) * 10
    if high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return roll(f"{low}d{high // low}")
    return roll(f"1d{high - low + 1}") + low - 1


def _whole(number: str) -> int:
    digits = number.lower().removesuffix("k")
    scale = 1 if digits == number else 1_000
    if re.fullmatch(r"\d+|[^\D0]\d{0,2}(?:[,.'’ ]\d{3})+", digits):
        return int(re.sub(r"\D", "", digits)) * scale
    if scale > 1 and (parts := re.fullmatch(r"(\d+)[.,](\d{1,2})", digits)):
        return int(parts[1] + parts[2].ljust(3, "0"))
    raise Refusal(_("A quantity is a whole number. Give the rest in a smaller coin, such as “12 gp 5 sp”."))
