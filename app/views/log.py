"""Entries of the log."""

from collections.abc import Sequence

from app.table import Entry, Seat
from app.views.standing import Standing, View


def entry_standing(entry: Entry, viewer: Seat) -> Standing:
    return Standing(viewer.gm, viewer.id in (entry.author_id, entry.recipient_id))


def entry_view(entry: Entry, standing: Standing) -> View | None:
    may_know = {"public": True, "private": standing.mine}.get(entry.audience, standing.insider)
    if not may_know:
        return None
    view: View = {"id": entry.id, "at": entry.at, "visibility": entry.audience}
    if entry.audience == "blind" and not standing.gm:
        return view | {"kind": "notice", "text": "You made a blind roll. Only the GM sees it.", "cards": []}
    said = entry.words if standing.insider else entry.cover or entry.words
    view |= {"kind": entry.kind, "seat": entry.author_id, "author": entry.author, **said}
    if entry.kind == "whisper":
        view["to"] = entry.recipient
    if entry.kind == "roll":
        view["total"] = said["cards"][0]["total"]
        view["character"] = entry.character
        view["revealed"] = entry.revealed
        view["can_reveal"] = standing.gm and entry.audience != "public" and not entry.revealed
    return view


def log_page(entries: Sequence[Entry], viewer: Seat, limit: int) -> View:
    """`entries` are newest first, with one past the limit if there are more."""
    views = [view for entry in entries if (view := entry_view(entry, entry_standing(entry, viewer)))]
    return {"entries": views[:limit], "next": views[limit - 1]["id"] if len(views) > limit else None}
