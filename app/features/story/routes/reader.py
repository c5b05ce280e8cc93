"""The story so far, as one seat may read it."""

import asyncio
from bisect import bisect_left
from collections.abc import AsyncIterator
from typing import Self

from app.engine import Entry, Seat, Table
from app.engine.views.log import seen
from app.engine.views.viewer import View
from app.features.story.dice import dice_view
from app.features.story.index import index_lines
from app.features.story.nights import Night, nights
from app.features.story.recap import recap_view
from app.features.story.words import Search
from app.rules import Missing
from app.storage import Store

CONTEXT = 5
MAX_RECAPPED = 3_000
# Few enough to be viewed and written out without holding up the event loop.
_AT_A_TIME = 200


class Story:
    def __init__(self, store: Store, table: Table, viewer: Seat, nights: list[Night]) -> None:
        self._log, self.table, self.viewer, self.nights = store.log, table, viewer, nights
        self._id = table.campaign.id

    @classmethod
    async def opened(cls, store: Store, table: Table, viewer: Seat) -> Self:
        """Whatever the index lacks is added first."""
        while await store.log.index.advance(table.campaign.id, table.last_position, index_lines):
            pass
        found = await store.log.index.stretches(table.campaign.id)
        return cls(store, table, viewer, nights(found, table.last_position))

    def night(self, number: int) -> Night:
        if not 1 <= number <= len(self.nights):
            raise Missing(f"There is no game night {number}. This campaign has had {len(self.nights)}.")
        return self.nights[number - 1]

    def span(self, number: int | None) -> tuple[int, int]:
        """The positions of a night, or of the whole log."""
        return (self.night(number).after, self.night(number).up_to) if number else (0, self.table.last_position)

    async def search(self, search: Search, night: int | None, before: str, limit: int) -> View:
        after, up_to = self.span(night)
        if before:
            up_to = min(up_to, (await self._entry(before)).position - 1)
        hits: list[View] = []
        while len(hits) <= limit:
            found = await self._log.index.matching(self._id, self.viewer, search.needles, after, up_to, limit + 1)
            # The index only proposes. What decides is the view, as it is now.
            hits += filter(search.finds, self._views(found))
            if len(found) <= limit:
                break
            up_to = found[-1].position - 1
        return {"entries": hits[:limit], "next": hits[limit - 1]["id"] if len(hits) > limit else None}

    async def around(self, entry_id: str) -> list[View]:
        """An entry with its neighbours, oldest first."""
        entry = await self._entry(entry_id)
        if not seen(entry, self.viewer):
            raise Missing("There is no such entry in this log.")
        earlier = await self._log.entries(self._id, self.viewer, entry.position, CONTEXT + 1)
        later = await self._log.onward(self._id, self.viewer, entry.position, self.table.last_position, CONTEXT)
        return self._views(earlier[::-1] + later)

    async def recap(self, number: int | None) -> View:
        """Of the latest night, if none is named."""
        number = number or len(self.nights)
        after, up_to = self.span(number)
        views: list[View] = []
        while len(views) < MAX_RECAPPED and (
            found := await self._log.index.matching(self._id, self.viewer, (), after, up_to, _AT_A_TIME)
        ):
            views += self._views(found)
            up_to = found[-1].position - 1
        night = night_view(self.night(number)) if number else None
        recap = await asyncio.to_thread(recap_view, views[::-1])
        return recap | {"night": night, "partial": len(views) >= MAX_RECAPPED}

    async def dice(self, night: int | None, who: str) -> View:
        return dice_view(self.table, await self._log.index.dice(self._id, self.viewer, *self.span(night)), who)

    async def reading(self, night: int | None) -> AsyncIterator[list[View]]:
        """Every entry, oldest first, a few at a time."""
        after, up_to = self.span(night)
        while found := await self._log.onward(self._id, self.viewer, after, up_to, _AT_A_TIME):
            yield self._views(found)
            after = found[-1].position

    async def _entry(self, entry_id: str) -> Entry:
        if entry := await self._log.entry(self._id, entry_id):
            return entry
        raise Missing("There is no such entry in this log.")

    def _views(self, entries: list[Entry]) -> list[View]:
        return [view | {"game_night": self._night_of(entry)} for entry in entries if (view := seen(entry, self.viewer))]

    def _night_of(self, entry: Entry) -> int | None:
        return bisect_left(self.nights, entry.position, key=lambda night: night.after) or None


def night_view(night: Night) -> View:
    """Without its positions, which count secret actions too."""
    return {"number": night.number, "title": night.title, "at": night.at, "until": night.until}
