"""Normalises typed text: capitals, unusual spaces and dashes, and full-width characters become plain ASCII."""

import re
import string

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
    return text.translate(_PLAIN)


def clean_notation(typed: str) -> str:
    """The expression in the characters that the grammar reads. Labels in [brackets] keep their spelling."""
    return _LABEL_OR_NOTATION.sub(_clean_part, typed).strip()


def _clean_part(part: re.Match[str]) -> str:
    if part[1] is not None:
        return f"[{' '.join(part[1].split())}]"
    notation = " ".join(re.split(" +", plain(part[0])))
    return re.sub(r"([<>=]) ?=", r"\1=", notation.replace("≥", ">=").replace("≤", "<=")).replace("==", "=")
