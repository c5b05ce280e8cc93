"""What the safety toolkit does as time passes, and how it keeps remarks free of any order."""

from collections.abc import Iterable
from dataclasses import replace

from app.engine import Table, Transaction
from app.features.safety.model import Announcement, Colour, Remark, Safety, Topic

CHECK_IN_SECONDS = 45
MAX_NOTES, MAX_NOTE_LENGTH = 30, 4_000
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
    return table.one(Safety) or Safety(Safety.key(table.campaign.id))


def tap(tx: Transaction, note: str = "") -> None:
    """Each tap gives the pause a new id, so that a resume sent before it cannot lift it."""
    notes = tx.table.pause_notes
    if note and len(notes) < MAX_NOTES:
        notes = tuple(sorted({*notes, note[:MAX_NOTE_LENGTH]}))
    tx.set_pause(tx.world.new_id(), notes)


def record_resume(tx: Transaction) -> None:
    tx.put(replace(of(tx.table), resumed_at=tx.world.now()))


def announce(tx: Transaction, topic: Topic, text: str, colour: Colour | None = None) -> None:
    """It replaces earlier news on its topic, except that each removal is told."""
    record = of(tx.table)
    expires = tx.world.now() + (BOUNDARY_NEWS_SECONDS if topic == "boundaries" else NEWS_SECONDS)
    earlier = [other for other in record.announcements if other.topic != topic or topic == "removal"]
    news = Announcement(tx.world.new_id(), topic, text, expires, colour)
    tx.put(replace(record, announcements=(news, *earlier)[:MAX_ANNOUNCEMENTS]))


def show_boundaries(tx: Transaction, remarks: Iterable[Remark]) -> None:
    """Nothing is said of a double, which would tell that a second person had added it."""
    record = of(tx.table)
    boundaries = merged(record.boundaries, remarks)
    if boundaries != record.boundaries:
        tx.put(replace(record, boundaries=boundaries))
        tx.notice(text := "There are new lines or veils.")
        announce(tx, "boundaries", text)


def merged(*lists: Iterable[Remark]) -> tuple[Remark, ...]:
    """Alphabetical and without doubles, so that neither the order nor the count of additions shows."""
    distinct = {(kind, text.casefold()): (kind, text) for remarks in reversed(lists) for kind, text in remarks}
    return tuple(distinct[key] for key in sorted(distinct))


def next_batch(now: int) -> int:
    """On the hour or the half hour, and not so soon that it points at whoever has just typed."""
    return ((now + BATCH_WAIT) // BATCH_SECONDS + 1) * BATCH_SECONDS


def is_due(table: Table, now: int) -> bool:
    record = table.one(Safety)
    return record is not None and (
        _batch_is_due(record, now)
        or _check_in_is_due(record, now)
        or any(now >= news.expires for news in record.announcements)
    )


def tend(tx: Transaction) -> None:
    record, now = of(tx.table), tx.world.now()
    tx.put(replace(record, announcements=tuple(news for news in record.announcements if now < news.expires)))
    if _batch_is_due(record, now):
        tx.put(replace(of(tx.table), held=(), batch_due=None))
        show_boundaries(tx, record.held)
    if record.check_in and _check_in_is_due(record, now):
        _close_check_in(tx, record.check_in.colour)


def _close_check_in(tx: Transaction, colour: Colour | None) -> None:
    result = f"The check-in came back {COLOURS[colour]}" if colour else "Nobody answered the check-in."
    tx.put(replace(of(tx.table), check_in=None))
    tx.notice(result)
    announce(tx, "check_in", result, colour)
    if colour == "red":
        tap(tx)


def _batch_is_due(record: Safety, now: int) -> bool:
    return record.batch_due is not None and now >= record.batch_due


def _check_in_is_due(record: Safety, now: int) -> bool:
    return record.check_in is not None and now >= record.check_in.closes
