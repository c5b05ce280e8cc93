"""A search of the log: its terms and filters, and the highlighting of its results."""

import re
from typing import Literal, NamedTuple, Self

from app.engine.search import folded, has_terms, search_terms
from app.engine.views.log import EntryView, ShownKind
from app.i18n import _
from app.rules import Refusal

MAX_WORDS = 20
_EXCERPT_LENGTH = 300


def searchable_text(view: EntryView) -> str:
    return " ".join(filter(None, [view["text"], view.get("author"), view.get("character"), view.get("to")]))


class Search(NamedTuple):
    terms: tuple[str, ...] = ()
    who: str = ""
    """The id of the author's seat."""
    kind: ShownKind | Literal[""] = ""

    @classmethod
    def parse(cls, typed: str, who: str = "", kind: ShownKind | Literal[""] = "") -> Self:
        terms = search_terms(typed)
        if sum(len(term.split()) for term in terms) > MAX_WORDS:
            raise Refusal(_("A search can have at most {limit} words.", limit=MAX_WORDS))
        return cls(terms, who, kind)

    def finds(self, view: EntryView) -> bool:
        passes_filters = self.who in ("", view.get("seat")) and self.kind in ("", view["kind"])
        return passes_filters and has_terms(searchable_text(view), self.terms)

    def highlighted(self, text: str) -> list[tuple[str, bool]]:
        """The text in pieces, each with whether it matches. A long text is cut down to the part that matches."""
        if not self.terms:
            return [(text, False)]
        sought = sorted((word for term in self.terms for word in term.split()), key=len, reverse=True)
        words = re.split(r"(\s+)", _excerpt(text, self.terms))
        return [piece for word in words for piece in _highlighted_word(word, sought)]


def _excerpt(text: str, terms: tuple[str, ...]) -> str:
    if len(text) <= _EXCERPT_LENGTH:
        return text
    plain = folded(text)
    # Folding changes lengths, so the place is approximate.
    place = min((plain.index(term) for term in terms if term in plain), default=0) * len(text) // (len(plain) or 1)
    start = max(0, min(place - _EXCERPT_LENGTH // 3, len(text) - _EXCERPT_LENGTH))
    end = start + _EXCERPT_LENGTH
    return f"{'…' * (start > 0)}{text[start:end]}{'…' * (end < len(text))}"


def _highlighted_word(word: str, sought: list[str]) -> list[tuple[str, bool]]:
    """If folding changes the word's length, a match highlights all of it."""
    plain = folded(word)
    part = next((part for part in sought if part in plain), None)
    if part is None or len(plain) != len(word):
        return [(word, part is not None)]
    start = plain.index(part)
    return [(word[:start], False), (word[start : start + len(part)], True), (word[start + len(part) :], False)]
