"""What a viewer sees of the log's entries."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from app.dice import Face as DieFace
from app.dice import Piece, working
from app.engine.log import (
    Audience,
    CardFields,
    Entry,
    LoggedCard,
    PieceFields,
    SpeakerFace,
    StoredCard,
    Style,
    in_words,
)
from app.engine.model import Seat
from app.engine.views.viewer import Owners, ViewerRole
from app.i18n import _, join

ShownKind = Literal["chat", "whisper", "roll", "notice"]
CardView = CardFields[str]
UNKNOWN_SPEAKER = _("Someone")
THE_GM = _("the GM")
_THE_GM_AS_LISTENER = re.compile(rf"(?:^|(?<=, )|(?<=\()){THE_GM}(?=[,)]|$)")
"""Among the names in a whisper's `recipient`, where it is stored in English."""
_COVERED_ROLL, _END_OF_ROLL = "[[?]]", re.compile(r"\]{2,}|\Z")


class _Details(TypedDict, total=False):
    seat: str | None
    author: str | None
    colour: int | None
    undone: bool
    headline: str
    """The text without the cards. Rolls and notices have it."""
    # Notices
    night: bool
    shown: Literal["scene", "handout"]
    # Messages and whispers
    to: str | None
    """A GM also gets it with an entry for `witnesses`."""
    in_pause: bool
    style: Style
    """Only if its author did not simply say it. It then has `character`, `portrait` and `face` too."""
    portrait: str | None
    face: SpeakerFace | None
    unnamed: bool
    """For a GM: not every player is told who spoke."""
    # Rolls
    total: int | None
    character: str | None
    revealed: bool
    amended: bool
    can_reveal: bool
    can_amend: bool
    can_judge: bool
    # Entries that are read through the story so far
    game_night: int | None


class EntryView(_Details):
    id: str
    at: int
    visibility: Audience
    kind: ShownKind
    text: str
    """A message as it was typed, less any secret formula. For the rest, the whole entry as plain text, with cards."""
    cards: list[CardView]


class LogPage(TypedDict):
    entries: list[EntryView]
    next: str | None
    """The id to ask for earlier entries by, if there are any."""


def parties(entry: Entry) -> Owners:
    """The seats that may see more of an entry than others do. Each owns its own id."""
    if entry.audience != "public":
        return {seat: (seat,) for seat in (entry.author_id, *entry.recipient_ids) if seat}
    seats: list[str | None] = [*entry.voice.get("known_to", ())] if entry.voice else []
    for card in entry.cards:
        if card["secret"]:
            seats += [*card.get("witnesses", ()), entry.author_id if card["secret"] == "author" else None]
    return {seat: (seat,) for seat in seats if seat} if seats else {}


def entry_view(entry: Entry, role: ViewerRole) -> EntryView | None:
    if entry.audience != "public" and not (role.owns if entry.audience == "private" else role.gm_or_owner):
        return None
    if entry.audience == "blind" and not role.gm:
        return _notice(entry, _("You made a blind roll. Only the GM sees it."))
    match entry.kind:
        case "night":
            title = entry.headline
            text = _("A new game night: {title}", title=title) if title else _("A new game night")
            view = _notice(entry, text)
            view["night"] = True
        case "scene" | "handout":
            title = entry.headline
            text = _("Scene: {title}", title=title) if entry.kind == "scene" else _("Handout: {title}", title=title)
            view = _notice(entry, text)
            view["shown"] = entry.kind
        case kind:
            view = _with_author(entry, kind, role)
    if role.gm and entry.audience == "witnesses":
        view["to"] = entry.recipient
    if entry.undone:
        view["undone"] = True
    return view


def seen(entry: Entry, viewer: Seat) -> EntryView | None:
    """The entry as this seat sees it, or None if it may not."""
    return entry_view(entry, ViewerRole(viewer.gm, parties(entry).get(viewer.id, ())))


def _notice(entry: Entry, text: str) -> EntryView:
    return EntryView(
        id=entry.id, at=entry.at, visibility=entry.audience, kind="notice", text=text, headline=text, cards=[]
    )


def _with_author(entry: Entry, kind: ShownKind, role: ViewerRole) -> EntryView:
    headline, cards = entry.headline, list(_readable_cards(entry, role))
    view: EntryView = {
        "id": entry.id,
        "at": entry.at,
        "visibility": entry.audience,
        "kind": kind,
        "seat": entry.author_id,
        "author": entry.author,
        "colour": entry.colour,
        "text": headline,
        "cards": cards,
    }
    if kind in ("chat", "whisper"):
        view |= {"to": _listeners(entry), "in_pause": entry.in_pause}
        if cards:
            _cover_formulas(view, entry, role)
        if entry.voice:
            view |= {"style": entry.voice["style"], "character": entry.character}
            view["portrait"], view["face"] = entry.voice.get("portrait"), entry.voice.get("face")
    else:
        view["headline"] = headline
        if cards:
            view["text"] = _joined("\n", headline, *map(_card_text, cards))
    if kind == "roll":
        may_rule = role.gm and entry.stands
        view |= {
            "total": _total(cards[0]) if cards else None,
            "character": entry.character,
            "revealed": entry.revealed,
            "amended": entry.amended,
            "can_reveal": may_rule and entry.audience != "public",
            "can_amend": may_rule and entry.replay is not None,
            "can_judge": may_rule and cards[0]["open"],
        }
    if entry.character == UNKNOWN_SPEAKER and "character" in view:
        # Or only a hidden speaker's would be translated, which would tell the two apart.
        view["character"] = UNKNOWN_SPEAKER
    if entry.voice and "known_to" in entry.voice:
        _hide_speaker(view, entry.voice["known_to"], role)
    return view


def _listeners(entry: Entry) -> str | None:
    if entry.audience != "gm" or not entry.recipient:
        return entry.recipient
    found = _THE_GM_AS_LISTENER.search(entry.recipient)
    return join("", (found.string[: found.start()], THE_GM, found.string[found.end() :])) if found else entry.recipient


def _total(card: CardView) -> int | None:
    return int(card["tone"] == "success") if "is_test" in card else card["total"]


def _hide_speaker(view: EntryView, known_to: Sequence[str], role: ViewerRole) -> None:
    """Those who have not met the speaker get exactly what `/as Someone` would give them."""
    if role.gm:
        view["unnamed"] = True
    elif not any(seat in role.owns for seat in known_to):
        view["character"] = UNKNOWN_SPEAKER
        if "portrait" in view:
            view["portrait"] = view["face"] = None


def _cover_formulas(view: EntryView, entry: Entry, role: ViewerRole) -> None:
    """Take each secret roll out of a message's text, since `1d6+@Power` beside its total gives the value away."""
    secret = (each for each in entry.cards if each["secret"] and not _may_read_secret(entry, each, role))
    for place in sorted({each["card"].get("place", 0) for each in secret}, reverse=True):
        text = view["text"]
        end = found.end() if (found := _END_OF_ROLL.search(text, place)) else place
        view["text"] = text[:place] + _COVERED_ROLL + text[end:]
        shift = len(view["text"]) - len(text)
        # The cards are shared with other viewers, so those that move are copied.
        view["cards"] = [
            {**card, "place": card["place"] + shift} if card.get("place", 0) > place else card for card in view["cards"]
        ]


def inline_rolls(view: EntryView) -> list[str]:
    """Each roll inside a message, as plain text."""
    return list(map(_card_text, view["cards"])) if view["kind"] in ("chat", "whisper") else []


def _may_read_secret(entry: Entry, logged: LoggedCard, role: ViewerRole) -> bool:
    return role.gm or (logged["secret"] == "author" and entry.author_id in role.owns)


def _readable_cards(entry: Entry, role: ViewerRole) -> Iterator[CardView]:
    for number, logged in enumerate(entry.cards):
        if not logged["secret"] or _may_read_secret(entry, logged, role):
            yield role.cache.call(number, _card_view, logged["card"])
        elif logged["cover"] and ("witnesses" not in logged or any(seat in role.owns for seat in logged["witnesses"])):
            yield role.cache.call(number, _card_view, logged["cover"])


def _card_view(card: StoredCard) -> CardView:
    pieces = [PieceFields(text=in_words(piece["text"]), faces=piece["faces"]) for piece in card["pieces"]]
    return {
        **card,
        "title": in_words(card["title"]),
        "pieces": pieces,
        "working": working(Piece(piece["text"], tuple([DieFace(**die) for die in piece["faces"]])) for piece in pieces),
        "verdict": in_words(card["verdict"]),
        "target": in_words(card["target"]),
        "reasons": [in_words(reason) for reason in card["reasons"]],
    }


def _card_text(card: CardView) -> str:
    title, total = card["title"], card["total"]
    sums = _joined(" = ", card["working"], "" if total is None else str(total))
    result = _joined(", ", sums, card["target"], card["verdict"])
    text = _("{title}: {result}", title=title, result=result) if title and result else title or result
    return join("", (text, " (", join("; ", card["reasons"]), ")")) if card["reasons"] else text


def _joined(separator: str, *parts: str) -> str:
    """Those of the parts that are not empty."""
    kept = [*filter(None, parts)]
    return kept[0] if len(kept) == 1 else join(separator, kept)


def log_page(entries: Sequence[Entry], viewer: Seat, limit: int) -> LogPage:
    """`entries` are newest first. Pass one more than `limit`, if there is one, to get a `next`."""
    views = [view for entry in entries if (view := seen(entry, viewer))]
    return {"entries": views[:limit], "next": views[limit - 1]["id"] if len(views) > limit else None}


class LogPages:
    """Makes pages of one list of entries for many viewers. Viewers who would get equal pages share one."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._parties: set[str | None] | None = None
        self._pages: dict[object, LogPage] = {}

    def page_for(self, entries: Sequence[Entry], viewer: Seat) -> LogPage:
        if self._parties is None:
            self._parties = {seat for entry in entries for seat in parties(entry)}
        if (audience := (viewer.gm, viewer.id in self._parties and viewer.id)) not in self._pages:
            self._pages[audience] = log_page(entries, viewer, self._limit)
        return self._pages[audience]
