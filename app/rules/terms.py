"""The names that a game defines: its stats, weapons, ready characters and the like.

They are stored and sent in English. Each reader sees them in their own language, and can type them in it.
"""

from collections.abc import Container, Iterable
from functools import cache
from typing import ClassVar

from app.i18n import LANGUAGES, Language, Text, _, join, listed
from app.i18n.folding import name_key
from app.rules.refusal import Refusal


class Terms:
    by_context: ClassVar[dict[str, "Terms"]] = {}

    def __init__(self, context: str, *terms: Text) -> None:
        """Each term is a `pgettext` in this `context`, which for a game is its id."""
        if stray := [term for term in terms if term.context != context]:
            raise ValueError(f"The term {stray[0]} does not have the context {context}.")
        self._context, self._labels = context, {str(term): term for term in terms}
        # With History and History (Egypt), a group can make up History (Atlantis).
        self._with_specialities = {name.partition(" (")[0] for name in self._labels if " (" in name} & {*self._labels}
        self._words, self._names = cache(self._read_words), cache(self._read_names)
        Terms.by_context[context] = self

    def label(self, name: str) -> str:
        """A stored name as a marked text. One that somebody made up stays as it is."""
        if term := self._labels.get(name):
            return term
        general, bracket, speciality = name.partition(" (")
        if general in self._with_specialities and speciality.endswith(")"):
            return join(bracket, (self._labels[general], speciality))
        return name

    def meanings(self, typed: str, language: Language | None = None) -> list[str]:
        """The stored names that `typed` translates. Try the English names first, which is cheaper.

        With no `language` it can be in any, which suits only a word that would otherwise be refused.
        """
        if found := self._named(typed, language):
            return found
        general, bracket, speciality = typed.partition("(")
        names = self._named(general, language) if bracket else []
        return [f"{name} ({speciality}" for name in names if name in self._with_specialities]

    def meant(self, typed: str, among: Container[str], language: Language | None = None) -> str | None:
        """The one of its `meanings` that is `among` these names. Refuses if there are several."""
        found = [name for name in self.meanings(typed, language) if name in among]
        if len(found) > 1:
            names = listed(found, "or")
            raise Refusal(
                _("In different languages, “{name}” means {names}. Type one of those.", name=typed, names=names)
            )
        return found[0] if found else None

    def translations(self, name: str, language: Language | None = None) -> list[str]:
        """A stored name in this language, or in each that has it."""
        return [words[name] for words in map(self._words, _one_or_all(language)) if name in words]

    def _named(self, typed: str, language: Language | None) -> list[str]:
        key = name_key(typed)
        return [*dict.fromkeys(name for each in _one_or_all(language) for name in self._names(each).get(key, ()))]

    def _read_words(self, language: Language) -> dict[str, str]:
        return language.in_context(self._context) if self._labels else {}

    def _read_names(self, language: Language) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self._labels:
            for words in self.translations(name, language):
                found.setdefault(name_key(words), []).append(name)
        return found


def _one_or_all(language: Language | None) -> Iterable[Language]:
    return [language] if language else LANGUAGES.values()


NO_TERMS = Terms("")
