"""For each kind of record, the copy of it that travels. Leaving and arriving both go through here.

So every link that arrives leads to a record of the same campaign, and every id is of this server's making.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from app.table import seating
from app.table.campaign_file.labels import Labels
from app.table.entry import Entry
from app.table.journal.records import Beat, Handout, Page
from app.table.maps.records import Drawing, Fittings, Layer, Paint, Scene, Showing, Sight, Token, Walls
from app.table.records import (
    Ask,
    Campaign,
    Character,
    Encounter,
    Lineup,
    Note,
    Safety,
    SavedOpponent,
    Seat,
    Spent,
    Task,
)
from app.table.state import HOMES, Table


def _seat(seat: Seat, labels: Labels) -> Seat:
    key = labels.new(seat)
    return replace(seat, id=key, token_hash=seating.no_token(key))


def _character(character: Character, labels: Labels) -> Character:
    owner, borrower = (seat and labels.of(Seat, seat) for seat in (character.owner_id, character.borrower_id))
    portrait = labels.picture(character.portrait)
    return replace(character, id=labels.new(character), owner_id=owner, borrower_id=borrower, portrait=portrait)


def _encounter(fight: Encounter, labels: Labels) -> Encounter:
    """One who has acted stays in the order even if deleted since."""
    known = labels.given[Character]
    marks = sorted(fight.marks.values(), key=lambda mark: mark.position)

    def by_new_id(turns: Mapping[str, Spent]) -> dict[str, Spent]:
        return {known[key]: spent for key, spent in turns.items() if key in known}

    return replace(
        fight,
        id=labels.new(fight),
        members=tuple(labels.of(Character, key) for key in dict.fromkeys(fight.members)),
        order=tuple(
            replace(place, character=known[place.character]) for place in fight.order if place.character in known
        ),
        turn=sum(place.character in known for place in fight.order[: fight.turn]),
        unrolled=labels.some(Character, fight.unrolled),
        surprised=labels.some(Character, fight.surprised),
        spent=by_new_id(fight.spent),
        spent_ahead={number: by_new_id(turns) for number, turns in fight.spent_ahead.items()},
        marks={
            f"mark{n}": replace(mark, position=n, character=known[mark.character], anchor=known.get(mark.anchor or ""))
            for n, mark in enumerate((mark for mark in marks if mark.character in known), 1)
        },
    )


def _lineup(saved: Lineup, labels: Labels) -> Lineup:
    """A deleted opponent keeps an id, under which the encounter makes it again."""
    keys = {key: label for key in saved.members if (label := labels.maybe(Character, key))}
    keys |= {key: labels.give(SavedOpponent, key) for key in saved.opponents if key not in keys}
    opponents = {
        keys[key]: replace(copy, portrait=labels.picture(copy.portrait)) for key, copy in saved.opponents.items()
    }
    members = tuple(keys[key] for key in dict.fromkeys(saved.members) if key in keys)
    return replace(saved, id=labels.new(saved), members=members, opponents=opponents)


def _note(note: Note, labels: Labels) -> Note:
    return replace(note, id=Note.key(labels.of(Character, note.id.removeprefix(Note.key("")))))


def _token(token: Token, labels: Labels) -> Token:
    scene, character = labels.of(Scene, token.scene), labels.of(Character, token.character)
    return replace(token, id=Token.key(scene, character), scene=scene, character=character)


def _drawing(drawing: Drawing, labels: Labels) -> Drawing:
    scene, seat = labels.of(Scene, drawing.scene), drawing.seat_id and _author(drawing.seat_id, labels)
    return replace(drawing, id=labels.new(drawing), scene=scene, seat_id=seat)


def _layer(layer: Layer, labels: Labels) -> Layer:
    scene = labels.of(Scene, layer.scene)
    return replace(layer, id=layer.key(scene), scene=scene)


def _page(page: Page, labels: Labels) -> Page:
    owner, readers = labels.of(Seat, page.owner_id), labels.some(Seat, page.readers)
    pictures = {name: new for name, old in page.pictures_in_text().items() if (new := labels.picture(old))}
    return replace(page, id=labels.new(page), owner_id=owner, readers=readers, pictures=pictures)


def _beat(beat: Beat, labels: Labels) -> Beat:
    scene, saved = labels.maybe(Scene, beat.scene), labels.maybe(Lineup, beat.saved)
    return replace(beat, id=labels.new(beat), scene=scene, saved=saved, pages=labels.some(Page, beat.pages))


# Each comes after those that it names.
RELABEL: dict[type, Callable[[Any, Labels], Any]] = {
    Campaign: lambda campaign, labels: replace(campaign, id=labels.campaign),
    Seat: _seat,
    Character: _character,
    Encounter: _encounter,
    Safety: lambda safety, labels: replace(safety, id=f"safety-{labels.campaign}"),
    Ask: lambda ask, labels: replace(ask, character=labels.of(Character, ask.character), id=labels.new(ask)),
    Task: lambda task, labels: replace(task, id=labels.new(task)),
    Lineup: _lineup,
    Note: _note,
    Scene: lambda scene, labels: replace(scene, id=labels.new(scene), picture=labels.picture(scene.picture)),
    Showing: lambda shown, labels: replace(shown, id=f"showing-{labels.campaign}", scene=labels.of(Scene, shown.scene)),
    Token: _token,
    Drawing: _drawing,
    **dict.fromkeys((Walls, Fittings, Paint, Sight), _layer),
    Page: _page,
    Beat: _beat,
    Handout: lambda handout, labels: replace(handout, page=labels.of(Page, handout.page), id=labels.new(handout)),
}

# The order of a file's lines stands in for `position`, whose gaps would count what the GM was not shown.
LEFT_OUT: dict[type, dict[str, Any]] = {
    Campaign: {"invite": ""},
    Seat: {"token_hash": "", "display": False},
    Safety: {"held": (), "batch_due": None, "check_in": None, "stars": None, "announcements": (), "resumed_at": None},
    Entry: {"id": "", "deed": None},
}
"""Fields that stay behind, and what is put in their place."""


def records_of(table: Table, kind: type) -> list[Any]:
    home = getattr(table, HOMES[kind])
    return list(home.values()) if isinstance(home, dict) else [home] if home else []


def seen_by(gm: Seat, table: Table, kind: type) -> Iterator[Any]:
    records = records_of(table, kind)
    if kind is Seat:
        # The first seat is the founder's, and goes to whoever imports the file.
        yield from (gm, *(seat for seat in records if seat.id != gm.id and not seat.display))
    elif kind is Page:
        yield from (page for page in records if page.readable_by(gm))
    elif kind is Safety:
        # That there is a record at all would tell that something is being held back.
        yield from (safety for safety in records if safety.boundaries)
    else:
        yield from records


def relabelled_entry(entry: Entry, labels: Labels) -> dict[str, Any]:
    """Only the fields that change, since a log can be very long."""
    character = entry.sequel and labels.maybe(Character, entry.sequel["character"])
    return {
        "author_id": entry.author_id and _author(entry.author_id, labels),
        "recipient_id": " ".join(_author(seat_id, labels) for seat_id in entry.recipient_ids) or None,
        "sequel": entry.sequel | {"character": character} if entry.sequel and character else None,
    }


class Departed:
    """Stands for seats that are gone. What they said and drew outlives them."""


def _author(seat_id: str, labels: Labels) -> str:
    return labels.maybe(Seat, seat_id) or labels.give(Departed, seat_id)
