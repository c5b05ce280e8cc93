"""The encodings that are offered for a roster that is not UTF-8. The GM picks one by how the roster reads in it."""

import re
from collections.abc import Callable
from contextlib import suppress

from app.features.character_files.routes.text import WrongEncoding, decoded

OFFERED = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "macintosh": "Western, from a Mac",
    "shift_jis": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "euc-kr": "Korean",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "windows-874": "Thai",
    "utf-16le": "Unicode",
    "utf-16be": "Unicode",
}
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_BETWEEN_CELLS = re.compile(r'[,;|"\t\r\n]+')
_SAMPLE_LENGTH = 60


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
