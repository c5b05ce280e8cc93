"""Commands for the GM's outline. The API calls a scene of the outline a beat, to tell it from a map."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from app.engine import Command, Record, Seat, Transaction
from app.features.journal.access import may_link, readable
from app.features.journal.model import OutlineScene, Page, outline
from app.features.maps.model import Scene
from app.features.tracker.commands.fights import StartEncounter
from app.features.tracker.model import SavedEncounter
from app.rules import Id, Line, Missing, _, pgettext

MAX_LINKED_PAGES = 20


class _OutlineCommand(Command):
    gm_only = _("Only the GM can change the outline.")
    label = pgettext("of the adventure", "Outline")


class AddBeat(_OutlineCommand):
    """Add a scene to the end of the outline. The answer has `beat_id`."""

    type: Literal["add_beat"]
    title: Line

    def apply(self, tx: Transaction, actor: Seat) -> None:
        key, position = tx.id_and_position()
        rank = max((beat.rank for beat in tx.table.all(OutlineScene).values()), default=0) + 1
        tx.put(OutlineScene(key, position, self.title, rank))
        tx.answer["beat_id"] = key


class EditBeat(_OutlineCommand):
    """Change a scene of the outline. Fields that are left out stay as they are."""

    type: Literal["edit_beat"]
    beat: Id
    title: Line | None = None
    done: bool | None = None
    scene: Id | None = Field(None, description="Its map. Null for none.")
    saved: Id | None = Field(None, description="Its saved encounter. Null for none.")
    pages: list[Id] | None = Field(None, max_length=MAX_LINKED_PAGES, description="Its notes and handouts.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        table = tx.table
        beat = replace(table.get(OutlineScene, self.beat), **self.given("title", "done"))
        links: dict[str, type[Record]] = {"scene": Scene, "saved": SavedEncounter}
        # A link that this GM cannot see is kept, since undo or Restore may bring back what it names.
        for link, kind in links.items():
            key = getattr(self, link)
            if key or (link in self.model_fields_set and getattr(beat, link) in table.all(kind)):
                linked: Any = key and table.get(kind, key).id
                beat = replace(beat, **{link: linked})
        if self.pages is not None:
            unseen = (key for key in beat.pages if key in table.all(Page) and not may_link(table.all(Page)[key], actor))
            picked = (readable(table, actor, key).id for key in self.pages)
            beat = replace(beat, pages=tuple(dict.fromkeys([*picked, *unseen])))
        tx.put(beat)


class MoveBeat(_OutlineCommand):
    """Move a scene of the outline."""

    type: Literal["move_beat"]
    beat: Id
    before: Id | None = Field(None, description="The scene that it goes before. Null for last.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        order, moved = outline(tx.table), tx.table.get(OutlineScene, self.beat)
        place = order.index(tx.table.get(OutlineScene, self.before)) if self.before else len(order)
        order = [*(b for b in order[:place] if b is not moved), moved, *(b for b in order[place:] if b is not moved)]
        for rank, beat in enumerate(order, 1):
            if beat.rank != rank:
                tx.put(replace(beat, rank=rank))


class RemoveBeat(_OutlineCommand):
    """Take a scene out of the outline. What it links stays."""

    type: Literal["remove_beat"]
    beat: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(tx.table.get(OutlineScene, self.beat))


class StartBeat(Command):
    """Start the saved encounter of a scene of the outline, with every hero who is not away."""

    gm_only = StartEncounter.gm_only
    held_by_pause = True
    label = StartEncounter.label
    type: Literal["start_beat"]
    beat: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if (saved := tx.table.get(OutlineScene, self.beat).saved) is None:
            raise Missing(_("That scene has no saved encounter."))
        StartEncounter(id=self.id, type="start_encounter", saved=saved).apply(tx, actor)
