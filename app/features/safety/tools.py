"""What the safety commands share, and what happens by itself as time passes."""

from collections.abc import Iterable
from dataclasses import replace

from app.engine import Table, Transaction, pause
from app.engine.search import folded
from app.features.safety.model import Announcement, Colour, Remark, Safety, Topic
from app.i18n import dump
from app.rules import Event

CHECK_IN_SECONDS = 45
MAX_ANNOUNCEMENTS = 20
# How long announcements last. A batch may show after everyone has left, so its own waits for the next game night.
BOUNDARY_NEWS_SECONDS, NEWS_SECONDS = 60 * 24 * 3600, 3 * 3600
# Batches go by the clock alone. If enough additions made one, a GM could add some to flush out the rest.
BATCH_SECONDS, BATCH_WAIT = 1800, 600

NEW_BOUNDARIES = Event("safety.new_boundaries", "There are new lines or veils.")
NOBODY_ANSWERED = Event("safety.check_in_unanswered", "Nobody answered the check-in.")
CHECK_IN_RESULTS: dict[Colour, Event] = {
    "green": Event("safety.check_in_green", "The check-in came back green. All is well."),
    "yellow": Event(
        "safety.check_in_yellow", "The check-in came back yellow. Someone would like the story to ease off."
    ),
    "red": Event("safety.check_in_red", "The check-in came back red. Someone needs this to stop."),
}
"""From the least cautious to the most."""


def of(table: Table) -> Safety:
    return table.one(Safety) or Safety(Safety.key(table.campaign.id))


def record_resume(tx: Transaction) -> None:
    tx.put(replace(of(tx.table), resumed_at=tx.world.now()))


def announce(tx: Transaction, topic: Topic, text: str, colour: Colour | None = None) -> None:
    """The announcement replaces earlier ones on its topic, except that every removal stays."""
    record = of(tx.table)
    expires = tx.world.now() + (BOUNDARY_NEWS_SECONDS if topic == "boundaries" else NEWS_SECONDS)
    earlier = [other for other in record.announcements if other.topic != topic or topic == "removal"]
    news = Announcement(tx.world.new_id(), topic, dump(text), expires, colour)
    tx.put(replace(record, announcements=(news, *earlier)[:MAX_ANNOUNCEMENTS]))


def show_boundaries(tx: Transaction, remarks: Iterable[Remark]) -> None:
    """A duplicate is not announced, since that would tell that a second person had added it."""
    record = of(tx.table)
    boundaries = merged(record.boundaries, remarks)
    if boundaries != record.boundaries:
        tx.put(replace(record, boundaries=boundaries))
        tx.notice(text := NEW_BOUNDARIES())
        announce(tx, "boundaries", text)


def merged(*lists: Iterable[Remark]) -> tuple[Remark, ...]:
    """The remarks in alphabetical order and without duplicates, to hide the order and count of additions."""
    every = (remark for remarks in reversed(lists) for remark in remarks)
    distinct = {(kind, folded(text), text.casefold()): (kind, text) for kind, text in every}
    return tuple(distinct[key] for key in sorted(distinct))


def next_batch(now: int) -> int:
    """When to show a new line or veil: on the hour or half hour, and not so soon that it points at who just typed."""
    return ((now + BATCH_WAIT) // BATCH_SECONDS + 1) * BATCH_SECONDS


def is_due(table: Table, now: int) -> bool:
    record = table.one(Safety)
    return record is not None and (
        _batch_is_due(record, now)
        or _check_in_is_due(record, now)
        or any(now >= news.expires for news in record.announcements)
    )


def run_due(tx: Transaction) -> None:
    record, now = of(tx.table), tx.world.now()
    tx.put(replace(record, announcements=tuple(news for news in record.announcements if now < news.expires)))
    if _batch_is_due(record, now):
        tx.put(replace(of(tx.table), held=(), batch_due=None))
        show_boundaries(tx, record.held)
    if record.check_in and _check_in_is_due(record, now):
        _close_check_in(tx, record.check_in.colour)


def _close_check_in(tx: Transaction, colour: Colour | None) -> None:
    result = CHECK_IN_RESULTS[colour]() if colour else NOBODY_ANSWERED()
    tx.put(replace(of(tx.table), check_in=None))
    tx.notice(result)
    announce(tx, "check_in", result, colour)
    if colour == "red":
        pause.tap(tx)


def _batch_is_due(record: Safety, now: int) -> bool:
    return record.batch_due is not None and now >= record.batch_due


def _check_in_is_due(record: Safety, now: int) -> bool:
    return record.check_in is not None and now >= record.check_in.closes
