"""An entry's rows in the log's index.

Each row is made from a view of the entry, and has a `scope` that says who gets that view. A seat searches only its own
scopes, so nothing is found by words that its finder may not read.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from app.engine import Entry, Seat
from app.engine.search import folded
from app.engine.views.log import EntryView, entry_view, parties
from app.engine.views.viewer import ViewerRole
from app.features.story.dice import throws
from app.features.story.search import searchable_text


class IndexRow(NamedTuple):
    scope: str
    position: int
    kind: str
    author_id: str | None
    dice: str | None
    """The entry's `throws`, separated by spaces."""
    words: str


def scopes_of(seat: Seat) -> list[str]:
    role = ["gms"] if seat.gm else ["players", f"player {seat.id}"]
    return ["everyone", f"private {seat.id}", *role]


def index_rows(entry: Entry) -> Iterator[IndexRow]:
    public = entry_view(entry, ViewerRole(False))
    if entry.audience == "public" and not any(card["secret"] for card in entry.cards):
        yield from _row("everyone", entry, public)
        return
    yield from _row("players", entry, public)
    yield from _row("gms", entry, entry_view(entry, ViewerRole(True)))
    # A seat that is a GM now may be a player later, so it gets a player's row too.
    prefix = "private" if entry.audience == "private" else "player"
    for seat_id in filter(None, parties(entry)):
        yield from _row(f"{prefix} {seat_id}", entry, entry_view(entry, ViewerRole(False, (entry.id,))), public)


def _row(scope: str, entry: Entry, view: EntryView | None, counted: EntryView | None = None) -> Iterator[IndexRow]:
    """A row if there is a view. It leaves out the dice of `counted`, which the same seat gets from another row."""
    if view:
        dice = throws(view) if entry.stands else []
        if counted:
            dice = list((Counter(dice) - Counter(throws(counted))).elements())
        words = folded(searchable_text(view))
        yield IndexRow(scope, entry.position, view["kind"], view.get("seat"), " ".join(dice) or None, words)
