"""Rendering a page and searching the pages, in a worker thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from app.engine import Seat
from app.engine.search import folded, has_terms, search_terms
from app.features.journal.model import Handout, Page
from app.features.journal.routes.markdown import render, titles_like_rolls
from app.features.journal.views import ListingView, linkable_pages, listing_view, page_view, pages_of
from app.i18n import _
from app.realtime import Room, offload
from app.rules import Missing

T = TypeVar("T")

_POOL = ThreadPoolExecutor(1, "journal")
# Each campaign has one job in the pool at a time, so that one with a hard page cannot keep the others waiting.
_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def _in_thread(room: Room, job: Callable[[], T]) -> T:
    async with _locks.setdefault(room.table.campaign.id, asyncio.Lock()):
        return await offload(job, slow=True, pool=_POOL)


async def rendered(room: Room, seat: Seat, page_id: str, base: str) -> dict[str, object]:
    """The page with its `html`, whose pictures are fetched under `base`."""
    table, folder = room.table, f"{base}/pages/{page_id}/pictures"
    view = page_view(table, seat, page_id)

    def html() -> str:
        titles = titles_like_rolls(page.title for page in linkable_pages(table, seat))
        return render(view["text"], tuple(view["pictures"]), folder, titles, rolls=not table.campaign.archived)

    return {**view, "html": await _in_thread(room, html)}


async def handout(room: Room, seat: Seat, base: str) -> dict[str, object]:
    shown = room.table.one(Handout)
    if shown is None:
        raise Missing(_("Nothing is being shown."))
    return await rendered(room, seat, shown.page, base)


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

    return await _in_thread(room, find)


async def titled(room: Room, seat: Seat, title: str) -> list[ListingView]:
    """The pages that `[[title]]` can mean. Those with the same accents come first, and then the newest."""
    table, plain, accented = room.table, folded(title), " ".join(title.casefold().split())

    def find() -> list[ListingView]:
        found = [page for page in reversed(linkable_pages(table, seat)) if folded(page.title) == plain]
        found.sort(key=lambda page: page.title.casefold() != accented)
        return [listing_view(table, seat, page) for page in found]

    return await _in_thread(room, find)
