"""The X-Card's pause. It is in the engine because it holds back other commands, and is shown before it is stored."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from app.engine.commands import AnonymousCommand, Command, XCard
from app.engine.model import Seat
from app.engine.table import Table
from app.engine.transaction import Transaction
from app.i18n import _
from app.rules import BaseCommand, Forbidden, Id, Line, Refusal, Stale

MAX_NOTES, MAX_NOTE_LENGTH = 30, 4_000
WISHES = {"skip": _("Skip this"), "fade": _("Fade out"), "rewind": _("Rewind"), "break": _("Take a break")}


def tap_note(table: Table, command: BaseCommand | XCard) -> str | None:
    """If the command is a tap of the X-Card, its note, which may be empty. Otherwise None."""
    if isinstance(command, XCard):
        return ""
    for x_card_note in table.features.x_card_note:
        if (note := x_card_note(command)) is not None:
            return note
    return None


def tap(tx: Transaction, note: str = "") -> None:
    """Each tap gives the pause a new id, so that a resume sent before the tap cannot lift it."""
    notes = tx.table.pause_notes
    if note and len(notes) < MAX_NOTES:
        notes = tuple(sorted({*notes, note[:MAX_NOTE_LENGTH]}))
    tx.set_pause(tx.world.new_id(), notes)


def resume(tx: Transaction) -> None:
    tx.set_pause(None)
    for on_resume in tx.table.features.on_resume:
        on_resume(tx)


class PauseNote(AnonymousCommand):
    """Add an anonymous note or wish to the pause. It is gone when play resumes."""

    type: Literal["pause_note"]
    text: Annotated[Line, StringConstraints(max_length=MAX_NOTE_LENGTH)] | None = Field(None, title=_("A note"))
    wish: Literal["skip", "fade", "rewind", "break"] | None = None

    def apply(self, tx: Transaction) -> None:
        table, added = tx.table, {self.text, self.wish and WISHES[self.wish]} - {None}
        if table.pause is None:
            raise Stale(_("Play has resumed. Tap the X-Card again to pause it."))
        if not added:
            raise Refusal(_("Write a note or pick a wish."))
        notes = sorted({*table.pause_notes, *map(str, added)})
        if self.text and len(notes) > MAX_NOTES:
            raise Refusal(_("A pause can hold {limit} notes.", limit=MAX_NOTES))
        tx.set_pause(table.pause, tuple(notes))


class Resume(Command):
    """Lift the pause. For the GM, or for anyone once no GM has done anything for five minutes."""

    allowed_when_archived = True
    type: Literal["resume"]
    pause: Id | None = Field(None, description="The `pause` in the view, so that a newer tap is not lifted.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if not actor.gm and not tx.unattended:
            raise Forbidden(_("Only the GM can resume play, unless five minutes pass with no sign of one."))
        if tx.table.pause is None:
            raise Stale(_("The table is not paused."))
        if self.pause not in (None, tx.table.pause):
            raise Stale(_("The X-Card was tapped again just now. Resume when the table is ready."))
        resume(tx)
