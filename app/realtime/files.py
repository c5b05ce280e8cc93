"""Keeping and fetching a campaign's pictures."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import islice

from app.engine.access import Deleted
from app.realtime.hub import Hub
from app.realtime.no_room import refusing_when_full
from app.realtime.sweep import sweep_campaign
from app.rules import Refusal
from app.storage import CampaignGone, DiskFull
from app.storage.pictures import TILES_AT_A_TIME, Tile

# When the campaign or the disk is full, an unused picture is spared only while its upload could still be under way.
GRACE_WHEN_FULL_SECONDS = 600


async def keep(hub: Hub, campaign_id: str, data: bytes, allowance: int) -> str:
    with _refusing():
        return await _add(hub, campaign_id, data, len(data), allowance)


@asynccontextmanager
async def keeping_tiles(
    hub: Hub, campaign_id: str, tiles: Iterator[Tile], size: int, allowance: int
) -> AsyncIterator[str]:
    """Nobody can see the picture until a scene names it. If it does not get that far, it is removed again."""
    with _refusing():
        picture_id, all_stored = await _add(hub, campaign_id, b"", size, allowance), False
        try:
            while some := await asyncio.to_thread(list, islice(tiles, TILES_AT_A_TIME)):
                await hub.store.pictures.add_tiles(campaign_id, picture_id, some)
            all_stored = True
            yield picture_id
        except Exception as error:
            # After any other failure the scene may have been stored, so that is left to the sweep.
            if not all_stored or isinstance(error, Refusal | DiskFull):
                await hub.store.pictures.abandon(campaign_id, picture_id)
            raise


async def fetch(hub: Hub, campaign_id: str, picture_id: str) -> bytes | None:
    return await hub.store.pictures.get(campaign_id, picture_id)


async def fetch_tile(hub: Hub, campaign_id: str, picture_id: str, level: int, x: int, y: int) -> bytes | None:
    return await hub.store.pictures.tile(campaign_id, picture_id, level, x, y)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        with refusing_when_full():
            yield
    except CampaignGone as error:
        raise Deleted from error


async def _add(hub: Hub, campaign_id: str, data: bytes, size: int, allowance: int) -> str:
    picture_id = hub.world.new_id()
    with suppress(DiskFull):
        if await hub.store.pictures.add(campaign_id, picture_id, data, size, allowance):
            return picture_id
    await sweep_campaign(hub.store, campaign_id, hub.world.now(), GRACE_WHEN_FULL_SECONDS)
    if await hub.store.pictures.add(campaign_id, picture_id, data, size, allowance):
        return picture_id
    raise Refusal(
        f"A campaign can store at most {allowance:,} bytes of files. "
        "A deleted picture counts until a little after it can no longer be brought back by undo."
    )
