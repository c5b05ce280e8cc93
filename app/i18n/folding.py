"""Comparing what people type, whatever its case and accents."""

import re
import unicodedata

# Accents, and the optional vowels of Hebrew and Arabic. Marks that make another letter, as in kana or Thai, stay.
_IGNORED = re.compile(
    "[\0-\x08\x0e-\x1b\xad\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u065f\u200b-\u200f\ufe00-\ufe0f]"
)
# Unicode does not decompose these.
_PLAIN_FORMS = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "‘": "'", "−": "-"}
_HAS_PLAIN_FORM = re.compile(f"[{''.join(_PLAIN_FORMS)}]")


def folded(text: str) -> str:
    """The text without case, accents or compatibility forms, and with single spaces."""
    if text.isascii():
        return " ".join(_IGNORED.sub("", text.lower()).split())
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()))
    plain = _HAS_PLAIN_FORM.sub(lambda found: _PLAIN_FORMS[found[0]], bare)
    return " ".join(unicodedata.normalize("NFC", plain).split())


def name_key(name: str) -> str:
    """Equal for two spellings of one name, with or without spaces and underscores."""
    return folded(name).replace("_", "").replace(" ", "")
