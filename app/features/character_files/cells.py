"""Reading what people type in one cell of a roster. A refusal says what was expected."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from app.rules import Refusal, _

_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "on", "wahr", "vrai", "verdadero", "ja", "oui", "sí", "si"}
_YES |= {"sim", "verdadeiro"}
_NO = {"no", "n", "false", "f", "0", "0.0", "off", "falsch", "faux", "falso", "nein", "non", "não", "nao"}
BLANKS = {"", "-", "–", "—", "n/a", "na", "#n/a", "null", "nan"}
_WHOLE = re.compile(r"(?P<digits>[-+]?\d{1,9}|[-+]?\d{1,3}(?:[ ']\d{3}){1,2})(?:[.,]0{1,2})? ?%?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[.,]\d{3})+")
_SCIENTIFIC = re.compile(r"[-+]?\d(?:[.,]\d{1,15})?[eE]\+?0?\d")
# A workbook holds 70% as 0.7.
_FRACTION = re.compile(r"0\.\d\d?")
# One item of a list. A separator inside brackets does not count, since a weapon has its parts there.
_ITEM = re.compile(r"(?:[^;,\n(]|\([^()]*\)|\()+")


def quoted(cell: str) -> str:
    return _("“{text}”", text=cell[:40] + "…" * (len(cell) > 40))


def plain(text: str) -> str:
    """Only the letters and digits, in lower case, so that `Max HP`, `max_hp` and `maxHp` are the same."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def whole(cell: str) -> int:
    typed = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").replace("’", "'")
    if typed.startswith("(") and typed.endswith(")"):
        typed = f"-{typed[1:-1]}"
    if match := _WHOLE.fullmatch(typed):
        return int(re.sub("[ ']", "", match["digits"]))
    if _SCIENTIFIC.fullmatch(typed) and (number := Decimal(typed.replace(",", "."))) % 1 == 0:
        return int(number)
    if _GROUPED.fullmatch(typed) and len(typed) < 13:
        if re.fullmatch(r"[-+]?\d+[.,]000", typed):
            raise Refusal(_("{cell} could be read in two ways. Write it with digits alone.", cell=quoted(cell)))
        return int(re.sub("[.,]", "", typed))
    if _FRACTION.fullmatch(typed):
        raise Refusal(
            _("{cell} is not a whole number. If the cell is a percentage, type it without the %.", cell=quoted(cell))
        )
    raise Refusal(_("{cell} is not a whole number.", cell=quoted(cell)))


def flag(cell: str) -> bool:
    if cell.casefold() not in _YES and cell.casefold() not in _NO:
        raise Refusal(_("{cell} should be yes or no.", cell=quoted(cell)))
    return cell.casefold() in _YES


def written(value: object) -> str:
    return "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


def among(cell: str, options: Iterable[str]) -> str | None:
    typed = plain(cell)
    return next((option for option in options if plain(option) == typed), None)


def choice(cell: str, options: tuple[str, ...]) -> str:
    if (found := among(cell, options)) is None:
        raise Refusal(_("{cell} should be one of: {options}.", cell=quoted(cell), options=", ".join(options)))
    return found


def items(cell: str) -> list[str]:
    return [" ".join(item.split()) for item in _ITEM.findall(cell) if item.strip()]
