"""The X-Card and the rest of the safety toolkit."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from app.rules import Forbidden, Line, Missing, Refusal, Sent, Stale
from app.table import safety
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.records import Seat
from app.table.safety import MAX_NOTE_LENGTH, MAX_NOTES, MAX_REMARK_LENGTH, MAX_REMARKS
from app.table.safety_records import CheckIn, Colour, Remark

WISHES = {"skip": "Skip this", "fade": "Fade out", "rewind": "Rewind", "break": "Take a break"}
Brief = Annotated[Line, StringConstraints(max_length=MAX_REMARK_LENGTH)]


class XCard(BaseModel):
    """Pause every screen. Nothing records who sent it, and it is never limited or held."""

    # Not a `Command`: a tap has no actor, no receipt, and no stray field that could get it refused.
    id: Id
    type: Literal["x_card"]


class Anonymous(Sent):
    """A command that is never told who sent it, and leaves no receipt. Each can be repeated harmlessly."""

    @abstractmethod
    def apply(self, action: Action) -> None: ...


class PauseNote(Anonymous):
    """Add an anonymous note or wish to the pause. It is gone when play resumes."""

    type: Literal["pause_note"]
    text: Annotated[Line, StringConstraints(max_length=MAX_NOTE_LENGTH)] | None = Field(None, title="A note")
    wish: Literal["skip", "fade", "rewind", "break"] | None = None

    def apply(self, action: Action) -> None:
        table, added = action.table, {self.text, self.wish and WISHES[self.wish]} - {None}
        if table.pause is None:
            raise Stale("Play has resumed. Tap the X-Card again to pause it.")
        if not added:
            raise Refusal("Write a note or pick a wish.")
        notes = sorted({*table.pause_notes, *map(str, added)})
        if self.text and len(notes) > MAX_NOTES:
            raise Refusal(f"A pause can hold {MAX_NOTES} notes.")
        action.set_pause(table.pause, tuple(notes))


class Resume(Command):
    """Lift the pause. For the GM, or for anyone once no GM has done anything for five minutes."""

    type: Literal["resume"]
    pause: Id | None = Field(None, description="The `pause` in the view, so that a newer tap is not lifted.")

    def apply(self, action: Action, actor: Seat) -> None:
        if not actor.gm and not action.unattended:
            raise Forbidden("Only the GM can resume play, unless five minutes pass with no sign of one.")
        if action.table.pause is None:
            raise Stale("The table is not paused.")
        if self.pause not in (None, action.table.pause):
            raise Stale("The X-Card was tapped again just now. Resume when the table is ready.")
        action.set_pause(None)
        safety.record_resume(action)


def _with(remarks: tuple[Remark, ...], remark: Remark) -> tuple[Remark, ...]:
    if len(remarks) >= MAX_REMARKS:
        raise Refusal(f"That list has its limit of {MAX_REMARKS} entries.")
    return safety.merged(remarks, [remark])


class AddBoundary(Anonymous):
    """Anonymously add a line (never in the story) or a veil (only off screen). It waits for a batch, unless `now`."""

    type: Literal["add_boundary"]
    kind: Literal["line", "veil"]
    text: Brief = Field(title="A line or veil")
    now: bool = False

    def apply(self, action: Action) -> None:
        record, remark = safety.of(action.table), (self.kind, self.text)
        # The limit is on both lists together.
        listed = (*record.boundaries, *record.held)
        is_new = _with(listed, remark) != safety.merged(listed)
        if self.now:
            safety.show_boundaries(action, [remark])
        elif is_new:
            due = record.batch_due or safety.next_batch(action.world.now())
            action.put(replace(record, held=safety.merged(record.held, [remark]), batch_due=due))


class RemoveBoundary(Command):
    """Take a line or veil off the list. The table is told, since its author cannot be asked."""

    gm_only = "take a line or veil off the list"

    type: Literal["remove_boundary"]
    kind: Literal["line", "veil"]
    text: Brief

    def apply(self, action: Action, actor: Seat) -> None:
        record, remark = safety.of(action.table), (self.kind, self.text)
        if remark not in record.boundaries:
            raise Missing("That is not on the list.")
        action.put(replace(record, boundaries=tuple(other for other in record.boundaries if other != remark)))
        action.notice(f"{actor.name} took a {self.kind} off the list.")
        # The log does not name it, since a display shows the log.
        safety.announce(action, "removal", f"{actor.name} took the {self.kind} “{self.text}” off the list.")


class StartCheckIn(Anonymous):
    """Anonymously ask how everyone is. It closes by itself, so that nobody can time it around one answer."""

    type: Literal["start_check_in"]

    def apply(self, action: Action) -> None:
        record = safety.of(action.table)
        if record.check_in is None:
            action.put(
                replace(record, check_in=CheckIn(action.world.new_id(), action.world.now() + safety.CHECK_IN_SECONDS))
            )


class AnswerCheckIn(Anonymous):
    """Only the most cautious colour is kept, with no count. A red pauses the table when the check-in closes."""

    type: Literal["answer_check_in"]
    colour: Colour

    def apply(self, action: Action) -> None:
        record = safety.of(action.table)
        if record.check_in is None:
            raise Stale("That check-in has closed. The X-Card is always there.")
        colour = max(record.check_in.colour or self.colour, self.colour, key=list(safety.COLOURS).index)
        action.put(replace(record, check_in=replace(record.check_in, colour=colour)))


class GatherStars(Command):
    """Begin collecting stars and wishes, or end it and read them out in the log."""

    gm_only = "collect stars and wishes"

    type: Literal["gather_stars"]
    open: bool

    def apply(self, action: Action, actor: Seat) -> None:
        record = safety.of(action.table)
        if self.open == (record.stars is not None):
            raise Stale(f"Stars and wishes are {'already' if self.open else 'not'} being collected.")
        action.put(replace(record, stars=() if self.open else None))
        if not self.open:
            lines = [f"{kind.title()}: {text}" for kind, text in record.stars or ()]
            action.notice("\n".join(["Stars and wishes", *(lines or ["There were none."])]))
            safety.announce(action, "stars", "The stars and wishes have been read out.")


class AddStar(Anonymous):
    """Anonymously give a star (what you enjoyed) or a wish (what you would like next time)."""

    type: Literal["add_star"]
    kind: Literal["star", "wish"]
    text: Brief = Field(title="A star or wish")

    def apply(self, action: Action) -> None:
        record = safety.of(action.table)
        if record.stars is None:
            raise Stale("Stars and wishes are not being collected now.")
        action.put(replace(record, stars=_with(record.stars, (self.kind, self.text))))
