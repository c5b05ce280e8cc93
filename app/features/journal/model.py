"""The journal's pages, the handout, and the scenes of the GM's outline."""

import re
from collections.abc import Mapping
from dataclasses import field, replace
from typing import Annotated, Self

from pydantic import Field

from app.engine import FileId, Key, Limits, Listed, Name, Record, Ref, Seat, Table, record
from app.engine.records import LongText, Option, limited
from app.features.maps.model import Scene
from app.features.tracker.model import SavedEncounter
from app.rules import _

MAX_GM_PAGES, MAX_PICTURES, MAX_OUTLINE_SCENES = 1_000, 100, 200

PICTURE = re.compile(r"picture:(\w{1,40})", re.ASCII)
"""How a page's text names one of its pictures."""


@record(table="pages", limit=lambda limits: MAX_GM_PAGES * limits.max_seats, undoable=False, wipe_on_delete=True)
class Page(Listed):
    title: Name
    owner_id: Annotated[str, Ref(Seat)]
    version: Key
    """A new random id with every change, since a count would tell how much was done in private."""
    text: Annotated[LongText, limited(Limits.page)] = ""
    public: bool = False
    gms: bool = False
    """Shared with whoever is a GM."""
    readers: Annotated[tuple[Annotated[str, Ref(Seat, if_deleted="drop")], ...], Field(fail_fast=True)] = ()
    joint: bool = False
    """Whether everyone who may read the page may write in it."""
    binned: bool = False
    pictures: Annotated[Mapping[Key, FileId], Field(max_length=MAX_PICTURES)] = field(default_factory=dict)
    """Stored pictures, by the name that the text calls each. A cut one stays, so that it can be pasted back."""
    history: Annotated[str | None, Option.NOT_EXPORTED] = None
    """The id of its `History`, from its first edit on. That then stores the text, and the page's own row does not."""
    reading_since: Annotated[Mapping[str, int], Option.NOT_EXPORTED] = field(default_factory=dict)
    """By seat, the position of the save from which it could read the page at every save. It sees no earlier history."""

    def as_stored(self) -> Self:
        return replace(self, text="") if self.history else self

    def readable_by(self, seat: Seat) -> bool:
        if seat.id == self.owner_id:
            return True
        shared = self.public or (self.gms and seat.gm) or seat.id in self.readers
        return shared and not self.binned and not seat.display

    def pictures_in_text(self) -> dict[str, str]:
        named = set(PICTURE.findall(self.text))
        return {name: picture for name, picture in self.pictures.items() if name in named}

    def first_picture(self) -> str | None:
        """Its name."""
        named = (found[1] for found in PICTURE.finditer(self.text)) if self.pictures else ()
        return next((name for name in named if name in self.pictures), None)

    def unused_files(self) -> set[str]:
        """A cut picture is kept for as long as the history could bring it back."""
        return set() if self.history else set(self.pictures.values()).difference(self.pictures_in_text().values())

    def exported_for(self, gm: Seat) -> Self | None:
        return replace(self, pictures=self.pictures_in_text()) if self.readable_by(gm) else None


@record(
    table="beats",
    limit=MAX_OUTLINE_SCENES,
    undo_name="Beat",
    missing=_("There is no such scene in the outline."),
    too_many=lambda limit: _("The outline can have {limit} scenes. Remove one first.", limit=limit),
)
class OutlineScene(Listed):
    """One scene of the GM's outline. The records that it links may be deleted, and undo may bring them back."""

    title: Name
    rank: Annotated[int, Field(ge=-(2**52), le=2**52), Option.BIG_INTEGER]
    done: bool = False
    scene: Annotated[str, Ref(Scene, if_deleted="drop")] | None = None
    saved: Annotated[str, Ref(SavedEncounter, if_deleted="drop")] | None = None
    pages: Annotated[tuple[Annotated[str, Ref(Page, if_deleted="drop")], ...], Field(fail_fast=True)] = ()


@record(table="handouts", undoable=False)
class Handout(Record):
    """The page that the GM has put on the players' screens."""

    page: Annotated[str, Ref(Page)]
    showing: Key
    """A new id each time that a page is shown, so that it opens again for players who closed it."""


def outline(table: Table) -> list[OutlineScene]:
    return sorted(table.all(OutlineScene).values(), key=lambda beat: beat.rank)
