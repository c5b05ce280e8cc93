"""The names that a scene, a picture or a sound starts with. They are then the GM's own text, in one language."""

import re
from collections.abc import Callable
from pathlib import PureWindowsPath

from app.engine import Limits
from app.i18n import ENGLISH, Language
from app.rules import Refusal, _


def name_of(
    filename: str, limits: Limits, page: int | None = None, unnamed: str = _("Scene"), language: Language = ENGLISH
) -> str:
    # A Windows path takes either slash.
    words = re.sub(r"[_\s]+", " ", PureWindowsPath(filename).stem)
    if page:
        words = _fitted(words, lambda name: language.words(_("{name}, page {page}", name=name, page=page)), limits)
    try:
        return limits.name(words[: limits.max_name_length])
    except Refusal:
        return language.words(unnamed)


def name_of_copy(original: str, limits: Limits, language: Language = ENGLISH) -> str:
    return _fitted(original, lambda name: language.words(_("{name} (copy)", name=name)), limits)


def _fitted(name: str, worded: Callable[[str], str], limits: Limits) -> str:
    """The name is cut to leave room for the words around it."""
    return worded(name[: limits.max_name_length - len(worded(""))].rstrip())
