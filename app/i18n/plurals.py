"""Matching a plural that somebody typed to the name that it is of, in a language other than English."""

import re

from app.i18n.folding import folded
from app.i18n.languages import Language

# What can differ at the end of each word, once its accents and umlauts are gone.
_ENDINGS = {
    "es": re.compile(r"(?:z|ces?|es?|s)\b"),
    "fr": re.compile(r"(?:(?<=a)(?:l|ux?)|[sx])\b"),
    "de": re.compile(r"(?:e[nr]?|s)\b"),
    "pt": re.compile(r"(?:aos?|[ao]es|(?<=[aeou])(?:l|is)|m|ns|es?|s)\b"),
}


def key_in_any_number(name: str, language: Language) -> str:
    """Equal for `Wolf` and `Wölfe`, or for `Chevalier noir` and `chevaliers noirs`."""
    endings = _ENDINGS.get(language.locale.language)
    return endings.sub("", folded(name)) if endings else folded(name)
