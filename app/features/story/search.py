"""Searching the log: a search's terms and filters, the highlighting of results, and an entry's rows in the index.

Each row is made from a view of the entry, and has a `scope` that says who gets that view. A seat searches only its own
scopes, so nothing is found by words that its finder may not read. Each language has scopes of its own.
"""

import re
from collections import Counter
from functools import partial
from typing import Literal, NamedTuple, Self

from app.engine import Entry, Seat
from app.engine.search import folded, has_terms, search_terms
from app.engine.views.log import EntryView, ShownKind, entry_view, parties
from app.engine.views.viewer import ViewerRole
from app.features.story.dice import throws
from app.i18n import ENGLISH, Language, current_language
from app.rules import Refusal, _

MAX_WORDS = 20
_EXCERPT_LENGTH = 300


def _searchable_text(view: EntryView, language: Language) -> str:
    texts = filter(None, [view["text"], view.get("author"), view.get("character"), view.get("to")])
    return " ".join(texts if language is ENGLISH else map(language.words, texts))


class Search(NamedTuple):
    terms: tuple[str, ...] = ()
    who: str = ""
    """The id of the author's seat."""
    kind: ShownKind | Literal[""] = ""
    language: Language = ENGLISH
    """What the terms are in. A search with none reads the English index, which is always there."""

    @classmethod
    def parse(cls, typed: str, who: str = "", kind: ShownKind | Literal[""] = "") -> Self:
        terms = search_terms(typed)
        if sum(len(term.split()) for term in terms) > MAX_WORDS:
            raise Refusal(_("A search can have at most {limit} words.", limit=MAX_WORDS))
        return cls(terms, who, kind, current_language() if terms else ENGLISH)

    def finds(self, view: EntryView) -> bool:
        passes_filters = self.who in ("", view.get("seat")) and self.kind in ("", view["kind"])
        return passes_filters and has_terms(_searchable_text(view, self.language), self.terms)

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


class IndexRow(NamedTuple):
    scope: str
    position: int
    kind: str
    author_id: str | None
    dice: str | None
    """The entry's `throws`, separated by spaces. Only the English rows have them."""
    words: str


def scope_in(language_tag: str, scope: str) -> str:
    return scope if language_tag == ENGLISH.tag else f"{language_tag} {scope}"


def scopes_of(seat: Seat, language: Language = ENGLISH) -> list[str]:
    role = ["gms"] if seat.gm else ["players", f"player {seat.id}"]
    return [scope_in(language.tag, scope) for scope in ("everyone", f"private {seat.id}", *role)]


def index_rows(entry: Entry, language: Language = ENGLISH) -> list[IndexRow]:
    public, rows = entry_view(entry, ViewerRole(False)), partial(_rows, entry, language)
    if entry.audience == "public" and not entry.has_secrets:
        return rows("everyone", public)
    # A seat that is a GM now may be a player later, so it gets a player's row too.
    prefix = "private" if entry.audience == "private" else "player"
    own_views = {seat_id: entry_view(entry, ViewerRole(False, owns)) for seat_id, owns in parties(entry).items()}
    return [
        *rows("players", public),
        *rows("gms", entry_view(entry, ViewerRole(True))),
        *(row for seat_id, view in own_views.items() for row in rows(f"{prefix} {seat_id}", view, public)),
    ]


def _rows(
    entry: Entry, language: Language, scope: str, view: EntryView | None, counted: EntryView | None = None
) -> list[IndexRow]:
    """A view's row, if any. It leaves out the dice of `counted`, which the same seats get from another row."""
    if view is None:
        return []
    throws_here = throws(view) if entry.stands and language is ENGLISH else []
    if counted:
        throws_here = list((Counter(throws_here) - Counter(throws(counted))).elements())
    dice, words = " ".join(throws_here) or None, folded(_searchable_text(view, language))
    return [IndexRow(scope_in(language.tag, scope), entry.position, view["kind"], view.get("seat"), dice, words)]
