"""An entry's rows in the log's index.

Each row is made from a view of the entry, and has a `scope` that says who gets that view. A seat searches only its own
scopes, so nothing is found by words that its finder may not read.
"""

from collections import Counter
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


def index_rows(entry: Entry) -> list[IndexRow]:
    public = entry_view(entry, ViewerRole(False))
    if entry.audience == "public" and not any(card["secret"] for card in entry.cards):
        return _rows(["everyone"], entry, public)
    # A seat that is a GM now may be a player later, so it gets a player's row too.
    prefix = "private" if entry.audience == "private" else "player"
    own_scopes = [f"{prefix} {seat_id}" for seat_id in parties(entry) if seat_id]
    return [
        *_rows(["players"], entry, public),
        *_rows(["gms"], entry, entry_view(entry, ViewerRole(True))),
        *_rows(own_scopes, entry, entry_view(entry, ViewerRole(False, (entry.id,))) if own_scopes else None, public),
    ]


def _rows(scopes: list[str], entry: Entry, view: EntryView | None, counted: EntryView | None = None) -> list[IndexRow]:
    """A view's row in each scope. It leaves out the dice of `counted`, which the same seats get from another row."""
    if view is None:
        return []
    throws_here = throws(view) if entry.stands else []
    if counted:
        throws_here = list((Counter(throws_here) - Counter(throws(counted))).elements())
    dice, words = " ".join(throws_here) or None, folded(searchable_text(view))
    return [IndexRow(scope, entry.position, view["kind"], view.get("seat"), dice, words) for scope in scopes]
