"""Keeping and fetching a campaign's pictures."""

from app.live.hub import Hub
from app.table import Refusal


async def keep(hub: Hub, campaign_id: str, data: bytes, allowance: int) -> str:
    picture_id = hub.world.new_id()
    if not await hub.store.pictures.add(campaign_id, picture_id, data, allowance):
        raise Refusal(f"A campaign can store at most {allowance:,} bytes of files.")
    return picture_id


async def fetch(hub: Hub, campaign_id: str, picture_id: str) -> bytes | None:
    return await hub.store.pictures.get(campaign_id, picture_id)
