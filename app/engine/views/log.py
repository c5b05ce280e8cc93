"""Entries of the log."""

from collections.abc import Iterator, Sequence

from app.engine.log import Entry
from app.engine.model import Seat
from app.engine.views.viewer import Owners, View, ViewerRole

_SHOWN = {"scene": "Scene", "handout": "Handout"}


def parties(entry: Entry) -> Owners:
    """Nobody, if they would see it just as others do."""
    if entry.audience == "public" and "author" not in [told["secret"] for told in entry.cards]:
        return {}
    return dict.fromkeys([entry.author_id, *entry.recipient_ids], (entry.id,))


def entry_view(entry: Entry, role: ViewerRole) -> View | None:
    if entry.audience != "public" and not (role.own if entry.audience == "private" else role.insider):
        return None
    view: View = {"id": entry.id, "at": entry.at, "visibility": entry.audience}
    if entry.audience == "blind" and not role.gm:
        text = "You made a blind roll. Only the GM sees it."
        return view | {"kind": "notice", "text": text, "headline": text, "cards": []}
    if entry.kind == "night":
        text = f"A new game night: {entry.text}" if entry.text else "A new game night"
        return view | {"kind": "notice", "text": text, "headline": text, "cards": [], "night": True}
    if entry.undone:
        view["undone"] = True
    if entry.kind in _SHOWN:
        text = f"{_SHOWN[entry.kind]}: {entry.text}"
        return view | {"kind": "notice", "text": text, "headline": text, "cards": [], "shown": entry.kind}
    cards = list(_cards(entry, role))
    text = "\n".join(filter(None, [entry.text, *map(card_text, cards)])) if cards else entry.text
    view |= {
        "kind": entry.kind,
        "seat": entry.author_id,
        "author": entry.author,
        "text": text,
        "cards": cards,
    }
    if entry.kind in ("chat", "whisper"):
        view |= {"to": entry.recipient, "in_pause": entry.in_pause}
    else:
        view["headline"] = entry.text
    if entry.kind == "roll":
        current = role.gm and entry.stands
        view |= {
            "total": cards[0]["total"] if cards else None,
            "character": entry.character,
            "revealed": entry.revealed,
            "amended": entry.amended,
            "can_reveal": current and entry.audience != "public",
            "can_amend": current and entry.deed is not None,
            "can_judge": current and cards[0]["open"],
        }
    return view


def seen(entry: Entry, viewer: Seat) -> View | None:
    return entry_view(entry, ViewerRole(viewer.gm, parties(entry).get(viewer.id, ())))


def stands(view: View) -> bool:
    """False for an entry that was undone, or that is there again further down, amended or revealed."""
    return not (view.get("undone") or view.get("amended") or (view.get("revealed") and view["visibility"] != "public"))


def for_gm(entry: Entry, gm: Seat) -> Entry | None:
    """A GM reads all of an entry, or none: nothing of a deleted one, or of a whisper between others."""
    return entry if seen(entry, gm) else None


def _cards(entry: Entry, role: ViewerRole) -> Iterator[View]:
    for told in entry.cards:
        readable = not told["secret"] or role.gm or (told["secret"] == "author" and role.own)
        if card := told["card" if readable else "cover"]:
            yield card


def card_text(card: View) -> str:
    sums = " = ".join(str(part) for part in (card["working"], card["total"]) if part not in ("", None))
    result = ", ".join(filter(None, (sums, card["target"], card["verdict"])))
    reasons = f" ({'; '.join(card['reasons'])})" if card["reasons"] else ""
    return ": ".join(filter(None, (card["title"], result))) + reasons


def log_page(entries: Sequence[Entry], viewer: Seat, limit: int) -> View:
    """`entries` are newest first, with one past the limit if there are more."""
    views = [view for entry in entries if (view := seen(entry, viewer))]
    return {"entries": views[:limit], "next": views[limit - 1]["id"] if len(views) > limit else None}


class LogPages:
    """Pages of the same entries. Those with no secret of their own in them share one."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._parties: set[str | None] | None = None
        self._pages: dict[object, View] = {}

    def of(self, entries: Sequence[Entry], viewer: Seat) -> View:
        if self._parties is None:
            self._parties = {seat for entry in entries for seat in parties(entry)}
        if (audience := (viewer.gm, viewer.id in self._parties and viewer.id)) not in self._pages:
            self._pages[audience] = log_page(entries, viewer, self._limit)
        return self._pages[audience]
