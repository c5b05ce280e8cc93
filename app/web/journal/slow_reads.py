"""The two slow things about pages, laying one out and searching them all, done off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from app.live import Room
from app.table import Missing, Seat
from app.table.journal.records import Page
from app.views import View
from app.views.journal import listing_view, page_view, pages_of
from app.web.journal.markdown import render

T = TypeVar("T")

MAX_WORDS = 10
_thread = ThreadPoolExecutor(1, "journal")
# Tables take turns at the thread, so that one with a hard page cannot keep the others waiting.
_turns: WeakValueDictionary[Room, asyncio.Lock] = WeakValueDictionary()


async def _aside(room: Room, work: Callable[[], T]) -> T:
    async with _turns.setdefault(room, asyncio.Lock()):
        return await asyncio.wrap_future(_thread.submit(work))


async def laid_out(room: Room, seat: Seat, page_id: str, base: str) -> View:
    """The page with its `html`, whose pictures are fetched under `base`."""
    view = page_view(room.table, seat, page_id)
    folder = f"{base}/pages/{page_id}/pictures"
    return view | {"html": await _aside(room, lambda: render(view["text"], tuple(view["pictures"]), folder))}


async def handout(room: Room, seat: Seat, base: str) -> View:
    if room.table.handout is None:
        raise Missing("Nothing is being shown.")
    return await laid_out(room, seat, room.table.handout.page, base)


async def search(room: Room, seat: Seat, query: str) -> list[View]:
    """Pages that hold every word. Those with them in the title come first, and then the newest."""
    table, words = room.table, query.casefold().split()[:MAX_WORDS]

    def holds(text: str) -> bool:
        folded = text.casefold()
        return all(word in folded for word in words)

    def matches(page: Page) -> bool:
        return not words or holds(f"{page.title} {page.text}")

    def find() -> list[View]:
        found = sorted(filter(matches, reversed(pages_of(table, seat))), key=lambda page: not holds(page.title))
        return [listing_view(table, seat, page) for page in found]

    return await _aside(room, find)
