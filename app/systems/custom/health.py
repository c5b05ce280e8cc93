"""The default game's one value has a name in each language, and its first change stores one of them."""

from collections.abc import Container
from functools import cache

from app.i18n import LANGUAGES
from app.i18n.folding import name_key
from app.rules import pgettext

HEALTH = pgettext("game: Any game", "Health")


class HealthNames:
    """Lets a roll use any of those names for whichever the sheet has, so that a saved roll outlasts that change."""

    def __init__(self, is_unchanged: bool) -> None:
        self._is_unchanged = is_unchanged

    def label(self, name: str) -> str:
        return HEALTH if self._is_unchanged and name == HEALTH else name

    def meant(self, typed: str, among: Container[str]) -> str | None:
        return next((name for name in self.translations(typed) if name in among), None)

    def translations(self, name: str) -> list[str]:
        return _spellings().get(name_key(name), [])


@cache
def _spellings() -> dict[str, list[str]]:
    """All the names of the value, or of its maximum, by the key of each."""
    english = str(HEALTH)
    names = [language.in_context(HEALTH.context or "").get(english, english) for language in LANGUAGES.values()]
    return {name_key(name): alike for alike in (names, [f"{each} max" for each in names]) for name in alike}
