"""Decoding an uploaded file. If a roster is not UTF-8, the GM picks an encoding by how a sample reads in it."""

import re
from collections.abc import Callable
from contextlib import suppress

import webencodings

from app.features.character_files.cells import quoted
from app.rules import Refusal, _

OFFERED = {
    "windows-1252": _("Western European"),
    "windows-1250": _("Central European"),
    "windows-1251": _("Cyrillic"),
    "macintosh": _("Western, from a Mac"),
    "shift_jis": _("Japanese"),
    "gb18030": _("Simplified Chinese"),
    "big5": _("Traditional Chinese"),
    "euc-kr": _("Korean"),
    "windows-1253": _("Greek"),
    "windows-1254": _("Turkish"),
    "windows-1255": _("Hebrew"),
    "windows-1256": _("Arabic"),
    "windows-1257": _("Baltic"),
    "windows-1258": _("Vietnamese"),
    "windows-874": _("Thai"),
    "utf-16le": _("Unicode"),
    "utf-16be": _("Unicode"),
}
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_BETWEEN_CELLS = re.compile(r'[,;|"\t\r\n]+')
_SAMPLE_LENGTH = 60


class WrongEncoding(Refusal):
    def __init__(self, encoding: str) -> None:
        super().__init__(_("That file was not saved as {encoding} text.", encoding=encoding.upper()), field="encoding")


def is_workbook(data: bytes) -> bool:
    """Whether a file is a zip, as .xlsx and .ods are, or the container of .xls and of any workbook with a password."""
    return data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))


def stated_encoding(given: object) -> str:
    label = str(given or "utf-8")
    if not label.isascii() or (encoding := webencodings.lookup(label)) is None:
        raise Refusal(
            _("{label} is not an encoding, such as windows-1252 or shift_jis.", label=quoted(label)), field="encoding"
        )
    return encoding.name


def decoded(data: bytes, encoding: str) -> str:
    """A byte-order mark outranks `encoding`."""
    try:
        text = webencodings.decode(data, encoding, errors="strict")[0]
    except UnicodeError as error:
        raise WrongEncoding(encoding) from error
    # UTF-16 with no mark is valid in most other encodings, with a NUL beside each letter of even "Name".
    # A stray NUL is left to be refused by its row.
    if text.count("\0", 0, 1_000) >= len("Name"):
        raise WrongEncoding(encoding)
    return text


def offers(data: bytes, is_roster: Callable[[str], bool]) -> list[dict[str, str]]:
    """Each encoding in which the file can be read as a roster, with a sample."""
    found = []
    for encoding, label in OFFERED.items():
        with suppress(WrongEncoding):
            if is_roster(text := decoded(data, encoding)):
                found.append({"encoding": encoding, "label": label, "sample": _sample(text)})
    return found


def _sample(text: str) -> str:
    """The first cells that are not plain ASCII, since only those differ from one encoding to another."""
    first = _BEYOND_ASCII.search(text)
    start = max(0, first.start() - _SAMPLE_LENGTH // 2) if first else 0
    cells = dict.fromkeys(filter(None, _BETWEEN_CELLS.split(text[start : start + 5_000])))
    return ", ".join(cell for cell in cells if not (first and cell.isascii()))[:_SAMPLE_LENGTH]
