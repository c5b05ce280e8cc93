"""Removing the pictures that nothing uses any more: marked when first found so, and removed if still so later."""

import asyncio
from collections.abc import Collection, Iterable

from app.store import Store
from app.table import Table
from app.table.maps.finding import pictures_in_use

# Long enough for a picture that is in an unsaved page, or was cut from one to be pasted back.
GRACE_SECONDS = 24 * 3600


def in_use(table: Table, picture_ids: Collection[str]) -> set[str]:
    """Those that the table names, or would name again after an undo. It reads all the history, so use a thread."""
    used = pictures_in_use(table) | {character.portrait for character in table.characters.values()}
    used.update(opponent.portrait for saved in table.lineups.values() for opponent in saved.opponents.values())
    used.update(picture for page in table.pages.values() for picture in page.pictures_in_text().values())
    for edit in (edit for act in table.acts.values() for edit in act.edits if edit["kind"] == "Character"):
        for value in (edit[side] for side in ("before", "after") if side in edit):
            if edit["path"] in ([], ["portrait"]):
                used.add(value if edit["path"] else value["portrait"])
    return {picture for picture in picture_ids if picture in used}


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
    used = await asyncio.to_thread(in_use, table, stored) if stored else set()
    await store.pictures.mark([key for key in used if stored[key] is not None], None)
    await store.pictures.mark([key for key in stored.keys() - used if stored[key] is None], now)
    return {key: now if since is None else since for key, since in stored.items() if key not in used}
