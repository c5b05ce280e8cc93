"""The values that a roll can name, as in 2d6 + @Strength."""

import re
import unicodedata
from collections.abc import Callable, Container, Mapping
from difflib import get_close_matches
from typing import Protocol

from app.dice.limits import DiceError
from app.i18n import _

_LONGEST_NAME = 120
_BRACED = re.compile(r"\{([^{}]*)\}")
_WORD = re.compile(r"[^\s+\-*/(){}\[\],<>=#@]*")
_MORE_WORDS = re.compile(r"\s*\(|[\s-]+[^\W\d]")
_NO_BRACKETS = str.maketrans("[]［］", "()()")


class NoValues(DiceError):
    """The roll names a value, and was given none to choose from."""


class Translations(Protocol):
    def label(self, name: str) -> str: ...

    def meant(self, typed: str, among: Container[str]) -> str | None: ...

    def translations(self, name: str) -> list[str]: ...


class Names:
    """Values by name. Two spellings are one name if `fold` makes them equal, apart from spaces and underscores."""

    def __init__(
        self,
        values: Mapping[str, int | str],
        fold: Callable[[str], str] = str.casefold,
        *,
        owner: str,
        terms: Translations | None = None,
    ) -> None:
        """A value is a number, or notation whose own names are filled in. `terms` has the names in other languages."""
        self._terms = terms
        self._values, self._fold, self._owner = values, fold, owner
        self._by_key = {self.key(name): name for name in reversed(list(values))}

    def key(self, name: str) -> str:
        """Equal for two spellings of one name."""
        return "".join(self._fold(name).replace("_", " ").split())

    def _named(self, typed: str) -> str | None:
        return typed if typed in self._values else self._by_key.get(self.key(typed))

    def _in_other_words(self, typed: str) -> str | None:
        return self._terms.meant(typed, self._values) if self._terms else None

    def read(self, text: str) -> tuple[str, int]:
        """Like `find`, with the name as the grammar's token."""
        name, length = self.find(text)
        return token(name, self._values[name]), length

    def find(self, text: str) -> tuple[str, int]:
        """The longest name that `text` starts with, and its length in `text`."""
        braced = _BRACED.match(text)
        spellings = [(braced[1], braced.end())] if braced else _beginnings(text)
        own = next(((name, length) for typed, length in spellings if (name := self._named(typed))), None)
        # A translation can begin with another name, as "Combat à mains nues" does.
        if own is None or _MORE_WORDS.match(text, own[1]):
            for typed, length in spellings:
                if (own is None or length > own[1]) and (name := self._in_other_words(typed)):
                    return name, length
        if own:
            return own
        raise DiceError(
            self._unknown(braced[1] if braced else _WORD.findall(text)[0], [typed for typed, _end in spellings])
        )

    def meant_by(self, text: str) -> str | None:
        """The name that `text` starts with, or nearly does."""
        spellings = [typed for typed, _end in _beginnings(text)]
        return next(filter(None, map(self._named, spellings)), None) or self._nearest(spellings)[1]

    def _nearest(self, spellings: list[str]) -> tuple[str, str | None]:
        """The first of the three shortest spellings that is close to a name, and that name."""
        by_key, terms = self._by_key, self._terms
        if terms:
            by_key = {self.key(words): name for name in self._values for words in terms.translations(name)} | by_key
        for typed in spellings[-3:]:
            if close := get_close_matches(self.key(typed), by_key, 1, 0.7):
                return typed, by_key[close[0]]
        return "", None

    def _unknown(self, name: str, spellings: list[str]) -> str:
        if not name:
            return _("A name must follow @, as in 2d6+@Strength.")
        typed, meant = self._nearest(spellings)
        if meant:
            return _(
                "{owner} has no value called “{name}”. Did you mean @{meant}?",
                owner=self._owner,
                name=typed,
                meant=self._terms.label(meant) if self._terms else meant,
            )
        return _("{owner} has no value called “{name}”.", owner=self._owner, name=name)


def token(name: str, value: int | str) -> str:
    """A named value as the grammar reads it: `@3[Strength]`, or for dice `(1d8)[Sword]`."""
    label = name.translate(_NO_BRACKETS)
    return f"({value})[{label}]" if isinstance(value, str) else f"@{value}[{label}]"


def _beginnings(text: str) -> list[tuple[str, int]]:
    """Each start of `text` that could be a name, with its length. The longest is first."""
    ends = range(min(len(text), _LONGEST_NAME), 0, -1)
    return [(text[:end], end) for end in ends if _ends_a_word(text, end)]


def _ends_a_word(text: str, end: int) -> bool:
    return not text[end - 1].isspace() and (end == len(text) or unicodedata.category(text[end])[0] not in "LMN")
