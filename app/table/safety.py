"""What the safety toolkit does as time passes, and how it keeps remarks free of any order."""

from collections.abc import Iterable
from dataclasses import replace

from app.table.action import Action
from app.table.records import Colour, Remark, Safety
from app.table.state import Table

CHECK_IN_SECONDS = 45
MAX_NOTES, MAX_REMARKS, MAX_REMARK_LENGTH = 30, 200, 500
# Batches go by the clock alone. If enough additions made one, a GM could add some to flush out the rest.
BATCH_SECONDS, BATCH_WAIT = 1800, 600
COLOURS: dict[Colour, str] = {
    "green": "green. All is well.",
    "yellow": "yellow. Someone would like the story to ease off.",
    "red": "red. Someone needs this to stop.",
}


def of(table: Table) -> Safety:
    return table.safety or Safety(f"safety-{table.campaign.id}")


def tap(action: Action, note: str = "") -> None:
    """Each tap gives the pause a new id, so that a resume sent before it cannot lift it."""
    notes = action.table.pause_notes
    if note and len(notes) < MAX_NOTES:
        notes = tuple(sorted({*notes, note[:MAX_REMARK_LENGTH]}))
    action.set_pause(action.world.new_id(), notes)


def merged(*lists: Iterable[Remark]) -> tuple[Remark, ...]:
    """Alphabetical and without doubles, so that neither the order nor the count of additions shows."""
    distinct = {(kind, text.casefold()): (kind, text) for remarks in reversed(lists) for kind, text in remarks}
    return tuple(distinct[key] for key in sorted(distinct))


def next_batch(now: int) -> int:
    """On the hour or the half hour, and not so soon that it points at whoever has just typed."""
    return ((now + BATCH_WAIT) // BATCH_SECONDS + 1) * BATCH_SECONDS


def is_due(table: Table, now: int) -> bool:
    record = table.safety
    return record is not None and (_batch_is_due(record, now) or _check_in_is_due(record, now))


def tend(action: Action) -> None:
    record, now = of(action.table), action.world.now()
    if _batch_is_due(record, now):
        record = replace(record, boundaries=merged(record.boundaries, record.held), held=(), batch_due=None)
    if record.check_in and _check_in_is_due(record, now):
        colour = record.check_in.colour
        action.notice(f"The check-in came back {COLOURS[colour]}" if colour else "Nobody answered the check-in.")
        if colour == "red":
            tap(action)
        record = replace(record, check_in=None)
    action.put(record)


def _batch_is_due(record: Safety, now: int) -> bool:
    return record.batch_due is not None and now >= record.batch_due


def _check_in_is_due(record: Safety, now: int) -> bool:
    return record.check_in is not None and now >= record.check_in.closes
