"""The two slow things about pages, laying one out and searching them all, done off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from app.engine import Seat
from app.engine.search import folded, has_terms, search_terms
from app.features.journal.markdown import render, titles_like_rolls
from app.features.journal.model import Handout, Page
from app.features.journal.views import ListingView, linkable_pages, listing_view, page_view, pages_of
from app.realtime import Room
from app.rules import Missing

T = TypeVar("T")

_thread = ThreadPoolExecutor(1, "journal")
# Tables take turns at the thread, so that one with a hard page cannot keep the others waiting.
_turns: WeakValueDictionary[Room, asyncio.Lock] = WeakValueDictionary()


async def _aside(room: Room, work: Callable[[], T]) -> T:
    async with _turns.setdefault(room, asyncio.Lock()):
        return await asyncio.wrap_future(_thread.submit(work))


async def laid_out(room: Room, seat: Seat, page_id: str, base: str) -> dict[str, object]:
    """The page with its `html`, whose pictures are fetched under `base`."""
    table, folder = room.table, f"{base}/pages/{page_id}/pictures"
    view = page_view(table, seat, page_id)

    def lay_out() -> str:
        titles = titles_like_rolls(page.title for page in linkable_pages(table, seat))
        return render(view["text"], tuple(view["pictures"]), folder, titles, rolls=not table.campaign.archived)

    return {**view, "html": await _aside(room, lay_out)}


async def handout(room: Room, seat: Seat, base: str) -> dict[str, object]:
    shown = room.table.one(Handout)
    if shown is None:
        raise Missing("Nothing is being shown.")
    return await laid_out(room, seat, shown.page, base)


async def search(room: Room, seat: Seat, query: str) -> list[ListingView]:
    """Pages that hold every word. Those with them in the title come first, and then the newest."""
    table, terms = room.table, search_terms(query)

    def matches(page: Page) -> bool:
        return not terms or has_terms(f"{page.title} {page.text}", terms)

    def find() -> list[ListingView]:
        found = sorted(
            filter(matches, reversed(pages_of(table, seat))), key=lambda page: not has_terms(page.title, terms)
        )
        return [listing_view(table, seat, page) for page in found]

    return await _aside(room, find)


async def titled(room: Room, seat: Seat, title: str) -> list[ListingView]:
    """The pages that `[[title]]` can mean. Those with the same accents come first, and then the newest."""
    table, plain, accented = room.table, folded(title), " ".join(title.casefold().split())

    def find() -> list[ListingView]:
        found = [page for page in reversed(linkable_pages(table, seat)) if folded(page.title) == plain]
        found.sort(key=lambda page: page.title.casefold() != accented)
        return [listing_view(table, seat, page) for page in found]

    return await _aside(room, find)
