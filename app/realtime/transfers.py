"""Exports, imports and deletions. Their work is done in threads and small transactions, so that play goes on."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryFile
from typing import IO
from weakref import WeakValueDictionary

from app.engine import Seat, Table, seating
from app.i18n import _
from app.realtime.hub import SWEEP_SECONDS, Hub, attempt
from app.rules import Forbidden, TooFast
from app.storage import Unavailable
from app.storage.campaigns import Campaigns, CampaignSize, campaign_sizes
from app.storage.errors import refusing_when_full
from app.storage.export.packing import pack
from app.storage.export.reader import Export
from app.storage.export.unpacking import Capacity, Unpacking
from app.storage.rows import to_row

# Each export is a file on disk until it has been sent.
EXPORTS_AT_ONCE = 2


class Transfers:
    def __init__(self, hub: Hub, capacity: Capacity) -> None:
        self._hub, self._capacity = hub, capacity
        self._campaigns = Campaigns(hub.store.database)
        self.progress = self._campaigns.progress
        # Separate threads, so that a long export does not keep an import silent until it is swept away.
        self._packers, self._unpacker = ThreadPoolExecutor(2, "packer"), ThreadPoolExecutor(1, "unpacker")
        self._exports: Counter[str] = Counter()
        self._imports = asyncio.Semaphore(2)
        self._under_way: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def exported(self, table: Table, seat: Seat) -> AsyncIterator[IO[bytes]]:
        """The export as a file on disk, so that a slow download does not hold the database's snapshot open."""
        campaign_id = table.campaign.id
        if not seat.gm:
            raise Forbidden(_("Only the GM can export the campaign."))
        if self._exports[campaign_id] >= EXPORTS_AT_ONCE:
            raise TooFast(
                _("A campaign can have {limit} exports under way. Wait for one to finish.", limit=EXPORTS_AT_ONCE)
            )
        self._exports += Counter([campaign_id])
        try:
            with refusing_when_full(), TemporaryFile() as file:
                packing = self._packers.submit(pack, self._hub.store, table.system, campaign_id, seat, file)
                await asyncio.wrap_future(packing)
                yield file
        finally:
            self._exports -= Counter([campaign_id])

    async def import_campaign(
        self, file: IO[bytes], ticket: str | None = None, token: str | None = None
    ) -> tuple[str, str, str]:
        """Returns the campaign's id, its GM's token and its invite. `ticket` names the import for `progress`.

        Given the `token` that the GM is to have, a repeat gets the first import's campaign.
        """
        if token is None:
            return await self._import(file, ticket, None)
        async with self._under_way.setdefault(token, asyncio.Lock()):
            if earlier := await self._campaigns.take_over_import(seating.hashed(token)):
                if earlier["whole"]:
                    return earlier["id"], token, earlier["invite"]
                await self._campaigns.purge(earlier["id"])
            return await self._import(file, ticket, token)

    async def _import(self, file: IO[bytes], ticket: str | None, token: str | None) -> tuple[str, str, str]:
        world = self._hub.world
        async with self._imports:
            unpacking = await asyncio.wrap_future(self._unpacker.submit(self._unpacking, file, token))
            campaign, batches = unpacking.table.campaign, unpacking.batches()
            try:
                row = to_row(campaign, unpacking.table)
                await self._campaigns.begin_import(row, unpacking.size, ticket, world.now())
                while batch := await asyncio.wrap_future(self._unpacker.submit(lambda: next(batches, None))):
                    await self._campaigns.add(campaign.id, batch, world.now())
                await self._campaigns.finish_import(campaign.id, unpacking.last_position)
            except Exception:
                with suppress(Unavailable):
                    await self.delete(campaign.id)
                raise
        return campaign.id, unpacking.token, campaign.invite

    async def delete(self, campaign_id: str) -> None:
        await self._campaigns.hide(campaign_id)
        # It is gone for everyone by now, and the sweep finishes whatever is left.
        with suppress(Unavailable):
            await self._hub.campaign_deleted(campaign_id)
            await self._campaigns.purge(campaign_id)

    async def campaign_sizes(self) -> list[CampaignSize]:
        return await campaign_sizes(self._hub.store.database)

    async def sweep(self) -> None:
        await self._campaigns.sweep(self._hub.world.now())

    async def keep_sweeping(self) -> None:
        while True:
            await attempt(self.sweep)
            await asyncio.sleep(SWEEP_SECONDS)

    def _unpacking(self, file: IO[bytes], token: str | None) -> Unpacking:
        hub = self._hub
        export = Export(file, hub.systems, hub.features, hub.world.limits, self._capacity.unpacked)
        return Unpacking(export, hub.world, self._capacity, token)
