"""A ready table for each game, for `storytable serve --demo`."""

import asyncio
import hashlib
import hmac
from dataclasses import replace
from itertools import chain
from typing import NamedTuple
from urllib.parse import quote

from app.demo import hollow_ford, marigold
from app.demo.building import Builder
from app.live import Hub, Room
from app.settings import Settings
from app.store import Commit, Conflict
from app.store.campaigns import Campaigns
from app.table import Outcome, Refusal, seating

ADVENTURES = {"fast": hollow_ford.ADVENTURE, "percentile": marigold.ADVENTURE}
GM_NAME = "GM"


class DemoTable(NamedTuple):
    name: str
    game: str
    gm_path: str
    join_path: str


async def lay_tables(hub: Hub, settings: Settings) -> list[DemoTable]:
    """Make those that are not there yet. The hub must have no rate limit, and the settings a host key."""
    laid = await asyncio.gather(*(_lay(hub, settings, game) for game in ADVENTURES), return_exceptions=True)
    for failure in (table for table in laid if isinstance(table, BaseException)):
        raise failure
    return [table for table in laid if isinstance(table, DemoTable)]


async def _lay(hub: Hub, settings: Settings, game: str) -> DemoTable:
    assert settings.host_key
    # The id is always the same, so the database itself refuses a second copy.
    campaign_id = hashlib.sha256(f"demo of {game}".encode()).hexdigest()[:20]
    # Tokens are stored only as hashes, so one that is printed at every start must be worked out again.
    token = hmac.new(settings.host_key.encode(errors="replace"), campaign_id.encode(), "sha256").hexdigest()[:32]
    try:
        room = await hub.room(campaign_id) or await _make(hub, settings, game, campaign_id, token)
    except Refusal as refusal:
        raise Refusal(f"The demo cannot be made. {refusal}") from refusal
    table = room.table
    # With another host key, or once the seat has been recovered, the host's page is the way back into it.
    gm_path = f"/seat/{token}" if seating.seat_of(table, token) else f"/host/{quote(settings.host_key, safe='')}"
    return DemoTable(table.campaign.name, table.system.name, gm_path, f"/join/{table.campaign.invite}")


async def _make(hub: Hub, settings: Settings, game: str, campaign_id: str, token: str) -> Room:
    try:
        await hub.store.commit(Commit(0, _founding(hub, game, campaign_id, token)))
    except Conflict:
        # Another process got there first, and is filling it.
        if room := await hub.room(campaign_id):
            return room
        raise Refusal("The last one is still being deleted. Try again in a few minutes.") from None
    try:
        seated = await hub.seat(campaign_id, token)
        await Builder(hub, settings, seated, ADVENTURES[game]).build()
    except BaseException:
        # Or the next start would take half a table for a whole one.
        campaigns = Campaigns(hub.store.database)
        await campaigns.hide(campaign_id)
        await campaigns.purge(campaign_id)
        raise
    return seated[0]


def _founding(hub: Hub, game: str, campaign_id: str, token: str) -> Outcome:
    """Founding asks for the campaign's id first, and for the invite before the GM's token."""
    ids, tokens = chain([campaign_id], iter(hub.world.new_id, None)), iter([hub.world.new_token(), token])
    world = replace(hub.world, new_id=ids.__next__, new_token=tokens.__next__)
    return seating.found(ADVENTURES[game].name, hub.systems[game], GM_NAME, world)
