"""The journal, the outline and the handout. Pages are fetched, and only word that they changed is pushed."""

import zlib
from collections.abc import Iterable

from app.engine import Seat, Table
from app.engine.views.viewer import Owners, Part, View, ViewerRole, no_owners, own_seat
from app.features.encounters.model import Encounter
from app.features.journal import access
from app.features.journal.model import Handout, OutlineScene, Page
from app.features.journal.outline import outline
from app.features.journal.pictures import picture_keys
from app.features.maps.model import Scene
from app.features.tracker.model import SavedEncounter


def pages_of(table: Table, viewer: Seat) -> list[Page]:
    return [page for page in table.all(Page).values() if page.readable_by(viewer)]


def linkable_pages(table: Table, viewer: Seat) -> list[Page]:
    return [page for page in table.all(Page).values() if access.may_link(page, viewer)]


def listing_view(table: Table, viewer: Seat, page: Page) -> View:
    """Who else reads a page is for its readers to know, and not for those who are only shown it."""
    reader, changeable = page.readable_by(viewer), not table.campaign.archived
    return {
        "id": page.id,
        "title": page.title,
        "version": page.version,
        "yours": page.owner_id == viewer.id,
        "owner": _named(table, [page.owner_id])[0] if reader else None,
        "sharing": _sharing(table, page) if reader else None,
        "binned": page.binned,
        "shown": access.is_shown(table, page),
        "can_edit": changeable and access.may_write(table, page, viewer),
        "can_show": changeable and access.may_show(table, page, viewer),
        "can_delete": changeable and access.may_delete(page, viewer),
    }


def page_view(table: Table, viewer: Seat, page_id: str) -> View:
    page = access.readable(table, viewer, page_id)
    listing, pictures = listing_view(table, viewer, page), page.pictures_in_text()
    keys = picture_keys(viewer, pictures) if listing["can_edit"] else {}
    return listing | {"text": page.text, "pictures": list(pictures), "picture_keys": keys}


def other_seats(table: Table, viewer: Seat) -> list[View]:
    return _named(table, (seat.id for seat in table.seats.values() if not seat.display and seat.id != viewer.id))


def _sharing(table: Table, page: Page) -> View:
    return {"public": page.public, "gms": page.gms, "seats": _named(table, page.readers), "joint": page.joint}


def _named(table: Table, seats: Iterable[str]) -> list[View]:
    return [{"id": key, "name": table.seats[key].name if key in table.seats else "Someone"} for key in seats]


def journal_view(table: Table, key: str, role: ViewerRole) -> View:
    handout = table.one(Handout)
    campaign, shown = table.campaign, handout and handout.page
    pages = pages_of(table, table.seats[role.own[0]])
    versions = [f"{page.version} shown" if page.id == shown else page.version for page in pages]
    stamp = zlib.crc32(" ".join([str(campaign.archived), *versions]).encode())
    return {"journal": {"campaign": campaign.id, "stamp": f"{stamp:08x}", "can_change": not campaign.archived}}


def handout_view(table: Table, key: str, role: ViewerRole) -> View:
    handout = table.one(Handout)
    page = table.all(Page).get(handout.page) if handout else None
    if handout is None or page is None:
        return {"handout": None}
    shown = {"id": handout.showing, "page": page.id, "title": page.title, "version": page.version}
    changeable = not table.campaign.archived
    can_keep = changeable and role.gm and not page.public
    return {"handout": shown | {"can_hide": role.gm, "can_keep": can_keep, "can_roll": changeable}}


def gms_seat(table: Table, key: str) -> Owners:
    """One GM's private pages are not another's to see."""
    return {seat.id: (seat.id,) for seat in table.seats.values() if seat.gm}


def outline_view(table: Table, key: str, role: ViewerRole) -> View:
    if not role.gm:
        return {"outline": None, "can_change_outline": False}
    viewer = table.seats[role.own[0]]
    beats = [beat_view(table, viewer, beat) for beat in outline(table)]
    return {"outline": beats, "can_change_outline": not table.campaign.archived}


def beat_view(table: Table, viewer: Seat, beat: OutlineScene) -> View:
    scene, saved = table.all(Scene).get(beat.scene or ""), table.all(SavedEncounter).get(beat.saved or "")
    pages = (table.all(Page)[key] for key in beat.pages if key in table.all(Page))
    changeable = not table.campaign.archived
    return {
        "id": beat.id,
        "title": beat.title,
        "done": beat.done,
        "scene": scene and {"id": scene.id, "name": scene.name},
        "saved": saved and {"id": saved.id, "name": saved.name},
        "can_start": changeable and saved is not None and table.one(Encounter) is None,
        "pages": [
            {
                "id": page.id,
                "title": page.title,
                "public": page.public,
                "can_show": changeable and access.may_show(table, page, viewer),
            }
            for page in pages
            if access.may_link(page, viewer)
        ],
    }


def linkable_view(table: Table, viewer: Seat) -> View:
    """All that a GM can link a scene of the outline to."""
    return {
        "scenes": [{"id": scene.id, "name": scene.name} for scene in table.all(Scene).values()],
        "saved": [{"id": saved.id, "name": saved.name} for saved in table.all(SavedEncounter).values()],
        "pages": [{"id": page.id, "name": page.title} for page in linkable_pages(table, viewer)],
    }


MERGED = {
    "journal": Part(own_seat, journal_view),
    "outline": Part(gms_seat, outline_view),
    "handout": Part(no_owners, handout_view),
}
FOLLOWERS: dict[type, tuple[str, ...]] = {
    Page: ("journal", "outline", "handout"),
    Handout: ("journal", "handout"),
    OutlineScene: ("outline",),
    SavedEncounter: ("outline",),
    Scene: ("outline",),
    Seat: ("outline",),
}
"""The parts that a change to each kind of record may alter."""


def touched(before: Table, after: Table) -> tuple[str, ...]:
    """The parts that follow one fact of the campaign or the fight. Those records change too often to be FOLLOWERS."""
    if before.campaign.archived != after.campaign.archived:
        return tuple(MERGED)
    return ("outline",) if (before.one(Encounter) is None) != (after.one(Encounter) is None) else ()
