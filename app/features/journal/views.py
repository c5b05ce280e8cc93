"""The journal, the outline and the handout. Pages are fetched; a push says only that they have changed."""

import zlib
from collections.abc import Iterable
from typing import TypedDict

from app.engine import Campaign, Panel, Seat, SeatView, Table, View, ViewerRole
from app.engine.views.declarations import Changes
from app.features.encounters.model import Encounter
from app.features.folders.views import folders_view
from app.features.journal import access
from app.features.journal.folders import PAGE_FOLDERS, PageFolder
from app.features.journal.model import Handout, OutlineScene, Page, outline
from app.features.journal.pictures import picture_keys
from app.features.maps.model import Scene
from app.features.tracker.model import SavedEncounter
from app.rules import _


class Named(TypedDict):
    id: str
    name: str


class SharingView(TypedDict):
    public: bool
    gms: bool
    seats: list[Named]
    joint: bool


class ListingView(TypedDict):
    id: str
    title: str
    version: str
    picture: str | None
    """The name of the first picture in its text."""
    yours: bool
    owner: Named | None
    sharing: SharingView | None
    binned: bool
    shown: bool
    can_edit: bool
    can_show: bool
    can_delete: bool


class PageView(ListingView):
    text: str
    pictures: list[str]
    picture_keys: dict[str, str]


def pages_of(table: Table, viewer: Seat) -> list[Page]:
    return [page for page in table.all(Page).values() if page.readable_by(viewer)]


def linkable_pages(table: Table, viewer: Seat) -> list[Page]:
    return [page for page in table.all(Page).values() if access.may_link(page, viewer)]


def listing_view(table: Table, viewer: Seat, page: Page) -> ListingView:
    """A viewer who sees a page only as the handout is not told who owns it or who else reads it."""
    reader, changeable = page.readable_by(viewer), not table.campaign.archived
    return {
        "id": page.id,
        "title": page.title,
        "version": page.version,
        "picture": page.first_picture(),
        "yours": page.owner_id == viewer.id,
        "owner": _seats(table, [page.owner_id])[0] if reader else None,
        "sharing": _sharing(table, page) if reader else None,
        "binned": page.binned,
        "shown": access.is_shown(table, page),
        "can_edit": changeable and access.may_write(table, page, viewer),
        "can_show": changeable and access.may_show(table, page, viewer),
        "can_delete": changeable and access.may_delete(page, viewer),
    }


def page_view(table: Table, viewer: Seat, page_id: str) -> PageView:
    page = access.readable(table, viewer, page_id)
    listing, pictures = listing_view(table, viewer, page), page.pictures_in_text()
    keys = picture_keys(viewer, pictures) if listing["can_edit"] else {}
    return {**listing, "text": page.text, "pictures": list(pictures), "picture_keys": keys}


def other_seats(table: Table, viewer: Seat) -> list[Named]:
    return _seats(table, (seat.id for seat in table.seats.values() if not seat.display and seat.id != viewer.id))


def _sharing(table: Table, page: Page) -> SharingView:
    return {"public": page.public, "gms": page.gms, "seats": _seats(table, page.readers), "joint": page.joint}


def _seats(table: Table, ids: Iterable[str]) -> list[Named]:
    return [{"id": key, "name": table.seats[key].name if key in table.seats else _("Someone")} for key in ids]


class JournalState(TypedDict):
    campaign: str
    stamp: str
    """Changes whenever the viewer's list of pages must be fetched again."""
    can_change: bool


class JournalView(TypedDict):
    journal: JournalState


def journal_view(table: Table, viewer: Seat) -> JournalView:
    handout = table.one(Handout)
    campaign, shown = table.campaign, handout and handout.page
    versions = {p.id: f"{p.version} shown" if p.id == shown else p.version for p in pages_of(table, viewer)}
    folders = folders_view(table, PAGE_FOLDERS, versions) if viewer.gm else []
    filed = (part for folder in folders for part in (folder["name"], *map(versions.__getitem__, folder["members"])))
    stamp = zlib.crc32("\n".join([str(campaign.archived), *versions.values(), *filed]).encode())
    return {"journal": {"campaign": campaign.id, "stamp": f"{stamp:08x}", "can_change": not campaign.archived}}


class ShownPage(TypedDict):
    id: str
    page: str
    title: str
    version: str
    can_hide: bool
    can_keep: bool
    can_roll: bool


class HandoutView(TypedDict):
    handout: ShownPage | None


def handout_view(table: Table, role: ViewerRole) -> HandoutView:
    handout = table.one(Handout)
    page = table.find(Page, handout.page) if handout else None
    if handout is None or page is None:
        return {"handout": None}
    changeable = not table.campaign.archived
    return {
        "handout": {
            "id": handout.showing,
            "page": page.id,
            "title": page.title,
            "version": page.version,
            "can_hide": role.gm,
            "can_keep": changeable and role.gm and not page.public,
            "can_roll": changeable,
        }
    }


class LinkedPage(TypedDict):
    id: str
    title: str
    public: bool
    can_show: bool


class OutlineSceneView(TypedDict):
    id: str
    title: str
    done: bool
    scene: Named | None
    saved: Named | None
    can_start: bool
    pages: list[LinkedPage]


class OutlineView(TypedDict):
    outline: list[OutlineSceneView] | None
    can_change_outline: bool


def outline_view(table: Table, viewer: Seat) -> OutlineView:
    """It differs between GMs, since each can have private pages."""
    if not viewer.gm:
        return {"outline": None, "can_change_outline": False}
    scenes = [beat_view(table, viewer, beat) for beat in outline(table)]
    return {"outline": scenes, "can_change_outline": not table.campaign.archived}


def beat_view(table: Table, viewer: Seat, beat: OutlineScene) -> OutlineSceneView:
    scene, saved = table.find(Scene, beat.scene or ""), table.find(SavedEncounter, beat.saved or "")
    pages = (page for key in beat.pages if (page := table.find(Page, key)) and access.may_link(page, viewer))
    changeable = not table.campaign.archived
    return {
        "id": beat.id,
        "title": beat.title,
        "done": beat.done,
        "scene": _named(scene) if scene else None,
        "saved": _named(saved) if saved else None,
        "can_start": changeable and saved is not None and table.one(Encounter) is None,
        "pages": [
            {
                "id": page.id,
                "title": page.title,
                "public": page.public,
                "can_show": changeable and access.may_show(table, page, viewer),
            }
            for page in pages
        ],
    }


def linkable_view(table: Table, viewer: Seat) -> dict[str, list[Named]]:
    """All that a GM can link a scene of the outline to."""
    return {
        "scenes": [_named(scene) for scene in table.all(Scene).values()],
        "saved": [_named(saved) for saved in table.all(SavedEncounter).values()],
        "pages": [{"id": page.id, "name": page.title} for page in linkable_pages(table, viewer)],
    }


def _named(record: Scene | SavedEncounter) -> Named:
    return {"id": record.id, "name": record.name}


def _archived_or_reopened(before: Table, after: Table, changes: Changes[Campaign]) -> bool:
    return before.campaign.archived != after.campaign.archived


def _fight_began_or_ended(before: Table, after: Table, changes: Changes[Encounter]) -> bool:
    return any(old is None or new is None for old, new in changes)


JOURNAL = SeatView(
    "journal",
    journal_view,
    reads=[Page, PageFolder, Handout],
    reads_part_of={Campaign: _archived_or_reopened},
    panels=[Panel("journal/panel.html", "journal", region="journal", order=20)],
)
OUTLINE = SeatView(
    "outline",
    outline_view,
    reads=[OutlineScene, Page, Scene, SavedEncounter, Seat],
    reads_part_of={Campaign: _archived_or_reopened, Encounter: _fight_began_or_ended},
    panels=[Panel("journal/panel.html", "outline", region="journal", order=10)],
)
HANDOUT = View(
    "handout",
    handout_view,
    reads=[Page, Handout],
    reads_part_of={Campaign: _archived_or_reopened},
    panels=[Panel("journal/panel.html", "handout", region="alerts", order=50)],
)
