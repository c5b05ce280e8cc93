"""Filters that show a game's stored names in the reader's language. `game` is its id."""

from collections.abc import Iterable
from typing import Any

from app.i18n import ENGLISH, current_language
from app.i18n.folding import folded
from app.rules import NO_TERMS, Terms


def term(name: str, game: str) -> str:
    return current_language().words(Terms.by_context.get(game, NO_TERMS).label(name))


def term_options(names: Iterable[str], game: str) -> list[tuple[str, str]]:
    """For a menu: each name with its label."""
    return [(name, term(name, game)) for name in names]


def in_term_order(rows: Iterable[tuple[str, Any]], game: str) -> Iterable[tuple[str, Any]]:
    """Pairs that start with a name, sorted by its label. In English they keep the game's own order."""
    if game not in Terms.by_context or current_language() is ENGLISH:
        return rows
    return sorted(rows, key=lambda row: folded(term(row[0], game)))
