"""Reading the log for one seat: its nights, search, recaps and dice."""

import asyncio
from bisect import bisect_left
from collections.abc import AsyncIterator
from typing import Self
from weakref import WeakValueDictionary

from app.engine import Entry, Seat, Table
from app.engine.views.log import EntryView, LogPage, seen
from app.features.story import schema
from app.features.story.dice import DiceView, dice_view
from app.features.story.nights import Night, NightView, nights_of
from app.features.story.recap import RecapView, recap_view
from app.features.story.search import Search
from app.i18n import ENGLISH, Language
from app.realtime import offload
from app.rules import Missing, _
from app.storage import Store
from app.storage.database import Database

NEIGHBOURS = 5
MAX_RECAPPED = 3_000
# Few enough to be viewed and written out without holding up the event loop.
_BATCH_SIZE = 200

# Without these, requests that wait for a long log to be indexed would each queue a batch ahead of commits.
_indexing = WeakValueDictionary[tuple[str, Language], asyncio.Lock]()


class NightRecap(RecapView):
    night: NightView | None
    partial: bool


class Story:
    def __init__(self, store: Store, table: Table, viewer: Seat, nights: list[Night]) -> None:
        self.table, self.viewer, self.nights = table, viewer, nights
        self._log, self._database, self._id = store.log, store.database, table.campaign.id

    @classmethod
    async def open(cls, store: Store, table: Table, viewer: Seat) -> Self:
        """Brings the index up to date first."""
        await _index(store.database, table, ENGLISH)
        periods = await store.database.query(lambda connection: schema.periods(connection, table.campaign.id))
        return cls(store, table, viewer, nights_of(periods, table.last_position))

    def night(self, number: int) -> Night:
        if not 1 <= number <= len(self.nights):
            had = len(self.nights)
            raise Missing(_("There is no game night {number}. This campaign has had {had}.", number=number, had=had))
        return self.nights[number - 1]

    async def search(self, search: Search, night: int, before: str, limit: int) -> LogPage:
        after, up_to = self._span(night)
        if before:
            up_to = min(up_to, (await self._entry(before)).position - 1)
        if search.language is not ENGLISH:
            await _index(self._database, self.table, search.language)
        hits: list[EntryView] = []
        while len(hits) <= limit:
            found = await self._find(search, after, up_to, limit + 1)
            # The index only finds candidates. The viewer's own view of each decides.
            hits += filter(search.finds, self._views(found))
            if len(found) <= limit:
                break
            up_to = found[-1].position - 1
        return {"entries": hits[:limit], "next": hits[limit - 1]["id"] if len(hits) > limit else None}

    async def around(self, entry_id: str) -> list[EntryView]:
        """An entry with its neighbours, oldest first."""
        entry = await self._entry(entry_id)
        if not seen(entry, self.viewer):
            raise _no_such_entry()
        earlier = await self._log.entries(self._id, self.viewer, entry.position, NEIGHBOURS + 1)
        later = await self._log.oldest(self._id, self.viewer, entry.position, self.table.last_position, NEIGHBOURS)
        return self._views(earlier[::-1] + later)

    async def recap(self, night: int) -> NightRecap:
        """The recap of a night, or with 0 of the latest."""
        night = night or len(self.nights)
        entries = await self._find(Search(), *self._span(night), MAX_RECAPPED)
        recap = await offload(recap_view, entries[::-1], self.viewer, slow=True)
        return {**recap, "night": self.night(night).view() if night else None, "partial": len(entries) == MAX_RECAPPED}

    async def dice(self, night: int, who: str) -> DiceView:
        span = self._span(night)
        tally = await self._database.query(
            lambda connection: schema.count_dice(connection, self._id, self.viewer, *span)
        )
        return dice_view(self.table, tally, who)

    async def batches(self, night: int) -> AsyncIterator[list[EntryView]]:
        """Every entry of a night, or with 0 of the whole log, oldest first."""
        after, up_to = self._span(night)
        while found := await self._log.oldest(self._id, self.viewer, after, up_to, _BATCH_SIZE):
            yield self._views(found)
            after = found[-1].position

    def _span(self, night: int) -> tuple[int, int]:
        """The positions that bound a night, or with 0 the whole log."""
        return (self.night(night).after, self.night(night).up_to) if night else (0, self.table.last_position)

    async def _find(self, search: Search, after: int, up_to: int, count: int) -> list[Entry]:
        return await self._database.read(
            lambda connection: schema.find(connection, self._id, self.viewer, search, after, up_to, count)
        )

    async def _entry(self, entry_id: str) -> Entry:
        if entry := await self._log.entry(self._id, entry_id):
            return entry
        raise _no_such_entry()

    def _views(self, entries: list[Entry]) -> list[EntryView]:
        return [
            {**view, "game_night": self._night_of(entry)} for entry in entries if (view := seen(entry, self.viewer))
        ]

    def _night_of(self, entry: Entry) -> int | None:
        return bisect_left(self.nights, entry.position, key=lambda night: night.after) or None


async def _index(database: Database, table: Table, language: Language) -> None:
    campaign_id, up_to = table.campaign.id, table.last_position
    async with _indexing.setdefault((campaign_id, language), asyncio.Lock()):
        more = await database.query(lambda connection: schema.indexed_up_to(connection, campaign_id, language)) < up_to
        while more:
            more = await database.write(lambda connection: schema.index_more(connection, campaign_id, language, up_to))


def _no_such_entry() -> Missing:
    return Missing(_("There is no such entry in this log."))
