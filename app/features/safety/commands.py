"""Lines and veils, check-ins, and stars and wishes. The commands of the pause are in `app.engine.pause`."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from app.engine import AnonymousCommand, Command, Seat, Transaction
from app.features.safety import tools as safety
from app.features.safety.model import MAX_REMARK_LENGTH, MAX_REMARKS, CheckIn, Colour, Remark
from app.rules import Event, Line, Missing, Refusal, Stale, _, join

RemarkText = Annotated[Line, StringConstraints(max_length=MAX_REMARK_LENGTH)]

REMOVED = {
    "line": Event("safety.line_removed", "{name} took a line off the list."),
    "veil": Event("safety.veil_removed", "{name} took a veil off the list."),
}
STARS = Event("safety.stars", "Stars and wishes\n{remarks}")
NO_STARS = Event("safety.no_stars", "Stars and wishes\nThere were none.")
REMARK = {"star": Event("safety.star", "Star: {text}"), "wish": Event("safety.wish", "Wish: {text}")}


def _add(remarks: tuple[Remark, ...], remark: Remark) -> tuple[Remark, ...]:
    if len(remarks) >= MAX_REMARKS:
        raise Refusal(_("That list has its limit of {limit} entries.", limit=MAX_REMARKS))
    return safety.merged(remarks, [remark])


class AddBoundary(AnonymousCommand):
    """Anonymously add a line (never in the story) or a veil (only off screen). It waits for a batch, unless `now`."""

    type: Literal["add_boundary"]
    kind: Literal["line", "veil"]
    text: RemarkText = Field(title=_("A line or veil"))
    now: bool = False

    def apply(self, tx: Transaction) -> None:
        record, remark = safety.of(tx.table), (self.kind, self.text)
        # The limit is on both lists together.
        listed = (*record.boundaries, *record.held)
        is_new = _add(listed, remark) != safety.merged(listed)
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
    text: RemarkText

    def apply(self, tx: Transaction, actor: Seat) -> None:
        record, remark = safety.of(tx.table), (self.kind, self.text)
        if remark not in record.boundaries:
            raise Missing(_("That is not on the list."))
        tx.put(replace(record, boundaries=tuple(other for other in record.boundaries if other != remark)))
        tx.notice(REMOVED[self.kind](name=actor.name))
        # Only the announcement quotes the text, since a display shows the log.
        if self.kind == "line":
            text = _("{name} took the line “{text}” off the list.", name=actor.name, text=self.text)
        else:
            text = _("{name} took the veil “{text}” off the list.", name=actor.name, text=self.text)
        safety.announce(tx, "removal", text)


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
            raise Stale(_("That check-in has closed. The X-Card is always there."))
        colour = max(record.check_in.colour or self.colour, self.colour, key=list(safety.CHECK_IN_RESULTS).index)
        tx.put(replace(record, check_in=replace(record.check_in, colour=colour)))


class GatherStars(Command):
    """Begin collecting stars and wishes, or end it and read them out in the log."""

    gm_only = _("Only the GM can collect stars and wishes.")
    type: Literal["gather_stars"]
    open: bool

    def apply(self, tx: Transaction, actor: Seat) -> None:
        record = safety.of(tx.table)
        if self.open and record.stars is not None:
            raise Stale(_("Stars and wishes are already being collected."))
        if not self.open and record.stars is None:
            raise Stale(_("Stars and wishes are not being collected."))
        tx.put(replace(record, stars=() if self.open else None))
        if not self.open:
            lines = [REMARK[kind](text=text) for kind, text in record.stars or ()]
            tx.notice(STARS(remarks=join("\n", lines)) if lines else NO_STARS())
            safety.announce(tx, "stars", _("The stars and wishes have been read out."))


class AddStar(AnonymousCommand):
    """Anonymously give a star (what you enjoyed) or a wish (what you would like next time)."""

    type: Literal["add_star"]
    kind: Literal["star", "wish"]
    text: RemarkText = Field(title=_("A star or wish"))

    def apply(self, tx: Transaction) -> None:
        record = safety.of(tx.table)
        if record.stars is None:
            raise Stale(_("Stars and wishes are not being collected now."))
        tx.put(replace(record, stars=_add(record.stars, (self.kind, self.text))))
