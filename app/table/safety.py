"""What the safety toolkit does as time passes, and how it keeps remarks free of any order."""

from collections.abc import Iterable
from dataclasses import replace

from app.table.action import Action
from app.table.safety_records import Announcement, Colour, Remark, Safety, Topic
from app.table.state import Table

CHECK_IN_SECONDS = 45
MAX_NOTES, MAX_NOTE_LENGTH = 30, 4_000
MAX_REMARKS, MAX_REMARK_LENGTH = 200, 500
MAX_ANNOUNCEMENTS = 20
# A batch may show after everyone has left, so news of one waits for the next game night. The rest is for tonight.
BOUNDARY_NEWS_SECONDS, NEWS_SECONDS = 60 * 24 * 3600, 3 * 3600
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
        notes = tuple(sorted({*notes, note[:MAX_NOTE_LENGTH]}))
    action.set_pause(action.world.new_id(), notes)


def record_resume(action: Action) -> None:
    action.put(replace(of(action.table), resumed_at=action.world.now()))


def announce(action: Action, topic: Topic, text: str, colour: Colour | None = None) -> None:
    """It replaces earlier news on its topic, except that each removal is told."""
    record = of(action.table)
    expires = action.world.now() + (BOUNDARY_NEWS_SECONDS if topic == "boundaries" else NEWS_SECONDS)
    earlier = [other for other in record.announcements if other.topic != topic or topic == "removal"]
    news = Announcement(action.world.new_id(), topic, text, expires, colour)
    action.put(replace(record, announcements=(news, *earlier)[:MAX_ANNOUNCEMENTS]))


def show_boundaries(action: Action, remarks: Iterable[Remark]) -> None:
    """Nothing is said of a double, which would tell that a second person had added it."""
    record = of(action.table)
    boundaries = merged(record.boundaries, remarks)
    if boundaries != record.boundaries:
        action.put(replace(record, boundaries=boundaries))
        action.notice(text := "There are new lines or veils.")
        announce(action, "boundaries", text)


def merged(*lists: Iterable[Remark]) -> tuple[Remark, ...]:
    """Alphabetical and without doubles, so that neither the order nor the count of additions shows."""
    distinct = {(kind, text.casefold()): (kind, text) for remarks in reversed(lists) for kind, text in remarks}
    return tuple(distinct[key] for key in sorted(distinct))


def next_batch(now: int) -> int:
    """On the hour or the half hour, and not so soon that it points at whoever has just typed."""
    return ((now + BATCH_WAIT) // BATCH_SECONDS + 1) * BATCH_SECONDS


def is_due(table: Table, now: int) -> bool:
    record = table.safety
    return record is not None and (
        _batch_is_due(record, now)
        or _check_in_is_due(record, now)
        or any(now >= news.expires for news in record.announcements)
    )


def tend(action: Action) -> None:
    record, now = of(action.table), action.world.now()
    action.put(replace(record, announcements=tuple(news for news in record.announcements if now < news.expires)))
    if _batch_is_due(record, now):
        action.put(replace(of(action.table), held=(), batch_due=None))
        show_boundaries(action, record.held)
    if record.check_in and _check_in_is_due(record, now):
        _close_check_in(action, record.check_in.colour)


def _close_check_in(action: Action, colour: Colour | None) -> None:
    result = f"The check-in came back {COLOURS[colour]}" if colour else "Nobody answered the check-in."
    action.put(replace(of(action.table), check_in=None))
    action.notice(result)
    announce(action, "check_in", result, colour)
    if colour == "red":
        tap(action)


def _batch_is_due(record: Safety, now: int) -> bool:
    return record.batch_due is not None and now >= record.batch_due


def _check_in_is_due(record: Safety, now: int) -> bool:
    return record.check_in is not None and now >= record.check_in.closes
