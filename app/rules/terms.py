"""The names that a game defines: its stats, weapons, ready characters and the like.

They are stored and sent in English. Each reader sees them in their own language, and anyone can type them in any.
"""

from collections.abc import Container
from functools import cached_property
from typing import ClassVar

from app.i18n import LANGUAGES, Text, _, join, listed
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
        Terms.by_context[context] = self

    def label(self, name: str) -> str:
        """A stored name as a marked text. One that somebody made up stays as it is."""
        if term := self._labels.get(name):
            return term
        general, bracket, speciality = name.partition(" (")
        if general in self._with_specialities:
            return join(bracket, (self._labels[general], speciality))
        return name

    def meanings(self, typed: str) -> list[str]:
        """The stored names that `typed` translates, in any language. Try the English names first, which is cheaper."""
        if found := self._by_translation.get(name_key(typed)):
            return found
        general, bracket, speciality = typed.partition("(")
        names = self._by_translation.get(name_key(general), []) if bracket else []
        return [f"{name} ({speciality}" for name in names if name in self._with_specialities]

    def meant(self, typed: str, among: Container[str]) -> str | None:
        """The one of its `meanings` that is `among` these names. Refuses if there are several."""
        found = [name for name in self.meanings(typed) if name in among]
        if len(found) > 1:
            names = listed(found, "or")
            raise Refusal(
                _("In different languages, “{name}” means {names}. Type one of those.", name=typed, names=names)
            )
        return found[0] if found else None

    def translations(self, name: str) -> list[str]:
        """A stored name in each language that has it."""
        return self._translations.get(name, [])

    @cached_property
    def _translations(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for language in LANGUAGES.values() if self._labels else ():
            for name, words in language.in_context(self._context).items():
                found.setdefault(name, []).append(words)
        return found

    @cached_property
    def _by_translation(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self._labels:
            for key in dict.fromkeys(map(name_key, self.translations(name))):
                found.setdefault(key, []).append(name)
        return found


NO_TERMS = Terms("")
