"""The X-Card and the rest of the safety toolkit."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from app.engine import AnonymousCommand, Command, Seat, Transaction
from app.features.safety import tools as safety
from app.features.safety.model import MAX_REMARK_LENGTH, MAX_REMARKS, CheckIn, Colour, Remark
from app.features.safety.tools import MAX_NOTE_LENGTH, MAX_NOTES
from app.i18n import _
from app.rules import Forbidden, Id, Line, Missing, Refusal, Stale

WISHES = {"skip": "Skip this", "fade": "Fade out", "rewind": "Rewind", "break": "Take a break"}
Brief = Annotated[Line, StringConstraints(max_length=MAX_REMARK_LENGTH)]


class PauseNote(AnonymousCommand):
    """Add an anonymous note or wish to the pause. It is gone when play resumes."""

    type: Literal["pause_note"]
    text: Annotated[Line, StringConstraints(max_length=MAX_NOTE_LENGTH)] | None = Field(None, title="A note")
    wish: Literal["skip", "fade", "rewind", "break"] | None = None

    def apply(self, tx: Transaction) -> None:
        table, added = tx.table, {self.text, self.wish and WISHES[self.wish]} - {None}
        if table.pause is None:
            raise Stale("Play has resumed. Tap the X-Card again to pause it.")
        if not added:
            raise Refusal("Write a note or pick a wish.")
        notes = sorted({*table.pause_notes, *map(str, added)})
        if self.text and len(notes) > MAX_NOTES:
            raise Refusal(f"A pause can hold {MAX_NOTES} notes.")
        tx.set_pause(table.pause, tuple(notes))


class Resume(Command):
    """Lift the pause. For the GM, or for anyone once no GM has done anything for five minutes."""

    allowed_when_archived = True

    type: Literal["resume"]
    pause: Id | None = Field(None, description="The `pause` in the view, so that a newer tap is not lifted.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if not actor.gm and not tx.unattended:
            raise Forbidden("Only the GM can resume play, unless five minutes pass with no sign of one.")
        if tx.table.pause is None:
            raise Stale("The table is not paused.")
        if self.pause not in (None, tx.table.pause):
            raise Stale("The X-Card was tapped again just now. Resume when the table is ready.")
        tx.set_pause(None)
        safety.record_resume(tx)


def _with(remarks: tuple[Remark, ...], remark: Remark) -> tuple[Remark, ...]:
    if len(remarks) >= MAX_REMARKS:
        raise Refusal(f"That list has its limit of {MAX_REMARKS} entries.")
    return safety.merged(remarks, [remark])


class AddBoundary(AnonymousCommand):
    """Anonymously add a line (never in the story) or a veil (only off screen). It waits for a batch, unless `now`."""

    type: Literal["add_boundary"]
    kind: Literal["line", "veil"]
    text: Brief = Field(title="A line or veil")
    now: bool = False

    def apply(self, tx: Transaction) -> None:
        record, remark = safety.of(tx.table), (self.kind, self.text)
        # The limit is on both lists together.
        listed = (*record.boundaries, *record.held)
        is_new = _with(listed, remark) != safety.merged(listed)
        if self.now:
            safety.show_boundaries(tx, [remark])
        elif is_new:
            due = record.batch_due or safety.next_batch(tx.world.now())
            tx.put(replace(record, held=safety.merged(record.held, [remark]), batch_due=due))


class RemoveBoundary(Command):
    """Take a line or veil off the list. The table is told, since its author cannot be asked."""

    gm_only = _("Only the GM can take a line or veil off the list.")

    type: Literal["remove_boundary"]
    kind: Literal["line", "veil"]
    text: Brief

    def apply(self, tx: Transaction, actor: Seat) -> None:
        record, remark = safety.of(tx.table), (self.kind, self.text)
        if remark not in record.boundaries:
            raise Missing("That is not on the list.")
        tx.put(replace(record, boundaries=tuple(other for other in record.boundaries if other != remark)))
        tx.notice(f"{actor.name} took a {self.kind} off the list.")
        # The log does not name it, since a display shows the log.
        safety.announce(tx, "removal", f"{actor.name} took the {self.kind} “{self.text}” off the list.")


class StartCheckIn(AnonymousCommand):
    """Anonymously ask how everyone is. It closes by itself, so that nobody can time it around one answer."""

    type: Literal["start_check_in"]

    def apply(self, tx: Transaction) -> None:
        record = safety.of(tx.table)
        if record.check_in is None:
            tx.put(replace(record, check_in=CheckIn(tx.world.new_id(), tx.world.now() + safety.CHECK_IN_SECONDS)))


class AnswerCheckIn(AnonymousCommand):
    """Only the most cautious colour is kept, with no count. A red pauses the table when the check-in closes."""

    type: Literal["answer_check_in"]
    colour: Colour

    def apply(self, tx: Transaction) -> None:
        record = safety.of(tx.table)
        if record.check_in is None:
            raise Stale("That check-in has closed. The X-Card is always there.")
        colour = max(record.check_in.colour or self.colour, self.colour, key=list(safety.COLOURS).index)
        tx.put(replace(record, check_in=replace(record.check_in, colour=colour)))


class GatherStars(Command):
    """Begin collecting stars and wishes, or end it and read them out in the log."""

    gm_only = _("Only the GM can collect stars and wishes.")

    type: Literal["gather_stars"]
    open: bool

    def apply(self, tx: Transaction, actor: Seat) -> None:
        record = safety.of(tx.table)
        if self.open == (record.stars is not None):
            raise Stale(f"Stars and wishes are {'already' if self.open else 'not'} being collected.")
        tx.put(replace(record, stars=() if self.open else None))
        if not self.open:
            lines = [f"{kind.title()}: {text}" for kind, text in record.stars or ()]
            tx.notice("\n".join(["Stars and wishes", *(lines or ["There were none."])]))
            safety.announce(tx, "stars", "The stars and wishes have been read out.")


class AddStar(AnonymousCommand):
    """Anonymously give a star (what you enjoyed) or a wish (what you would like next time)."""

    type: Literal["add_star"]
    kind: Literal["star", "wish"]
    text: Brief = Field(title="A star or wish")

    def apply(self, tx: Transaction) -> None:
        record = safety.of(tx.table)
        if record.stars is None:
            raise Stale("Stars and wishes are not being collected now.")
        tx.put(replace(record, stars=_with(record.stars, (self.kind, self.text))))
