"""Removing the pictures that nothing uses any more: marked when first found so, and removed if still so later."""

import asyncio
from collections.abc import Iterable

from app.engine import Table
from app.engine.references import files_in_use
from app.storage import Store

# Long enough for a picture that is in an unsaved page, or was cut from one to be pasted back.
GRACE_SECONDS = 24 * 3600


async def sweep(store: Store, tables: Iterable[Table], now: int) -> None:
    """`tables` are those in play. The others cannot have changed since they were."""
    for table in tables:
        await _mark(store, table, now)
    for campaign_id in await store.pictures.campaigns_with_unused(now - GRACE_SECONDS):
        await sweep_campaign(store, campaign_id, now, GRACE_SECONDS)


async def sweep_campaign(store: Store, campaign_id: str, now: int, grace: int) -> None:
    # From the database, since another process may just have used a picture again.
    if loaded := await store.load(campaign_id):
        unused = await _mark(store, loaded[0], now)
        await store.pictures.remove(campaign_id, [key for key, since in unused.items() if since < now - grace])


async def _mark(store: Store, table: Table, now: int) -> dict[str, int]:
    """Since when each unused picture has been so."""
    stored = await store.pictures.stored(table.campaign.id)
    used = await asyncio.to_thread(files_in_use, table, stored) if stored else set()
    await store.pictures.mark([key for key in used if stored[key] is not None], None)
    await store.pictures.mark([key for key in stored.keys() - used if stored[key] is None], now)
    return {key: now if since is None else since for key, since in stored.items() if key not in used}
