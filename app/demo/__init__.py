"""Creates a ready-to-play table for each game, for `storytable serve --demo`."""

import asyncio
import hashlib
import hmac
from dataclasses import replace
from itertools import chain
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import Connection, Engine, func, select

from app.demo.building import Builder, read_adventure
from app.engine import Change, Outcome, Seat, seating
from app.realtime import Hub, Room
from app.rules import Refusal, _
from app.settings import Settings
from app.storage import Commit
from app.storage.campaigns import Campaigns
from app.storage.migrate import explaining_errors

ADVENTURES = {game: read_adventure(game) for game in ("fast", "percentile")}
GM_NAME = "Storyteller"
_DEMO_LOCK = 0x44454D4F


class DemoTable(NamedTuple):
    name: str
    game: str
    gm_path: str
    join_path: str


async def create_demo_tables(hub: Hub, settings: Settings) -> list[DemoTable]:
    """Create any demo table that is missing. The hub must have no rate limit, and the settings a host key."""
    with await asyncio.to_thread(_lock, hub.store.database.engine):
        jobs = [_find_or_make(hub, settings, game) for game in ADVENTURES]
        made = await asyncio.gather(*jobs, return_exceptions=True)
    for failure in (table for table in made if isinstance(table, BaseException)):
        raise failure
    return [table for table in made if isinstance(table, DemoTable)]


def _lock(engine: Engine) -> Connection:
    """A connection that holds Postgres's lock on creating the demo until it closes. SQLite has only one process."""
    with explaining_errors(engine):
        connection = engine.connect()
        connection.detach()
        if engine.name == "postgresql":
            connection.execute(select(func.pg_advisory_lock(_DEMO_LOCK)))
            connection.commit()
    return connection


async def _find_or_make(hub: Hub, settings: Settings, game: str) -> DemoTable:
    assert settings.host_key
    # The id is always the same, so a later start finds it.
    campaign_id = hashlib.sha256(f"demo of {game}".encode()).hexdigest()[:20]
    # Tokens are stored only as hashes, so this one is derived from the host key in order to print it at every start.
    token = hmac.new(settings.host_key.encode(errors="replace"), campaign_id.encode(), "sha256").hexdigest()[:32]
    room = await hub.room(campaign_id)
    try:
        if room is None or seating.is_unclaimed(_founder(room)):
            room = await _make(hub, settings, game, campaign_id, token)
    except Refusal as refusal:
        raise Refusal(_("The demo cannot be made. {reason}", reason=refusal.detail)) from refusal
    table = room.table
    # With another host key, or once the seat has been recovered, the host's page is the way back into it.
    gm_path = f"/seat/{token}" if seating.seat_of(table, token) else f"/host/{quote(settings.host_key, safe='')}"
    return DemoTable(table.campaign.name, table.system.name, gm_path, f"/join/{table.campaign.invite}")


async def _make(hub: Hub, settings: Settings, game: str, campaign_id: str, token: str) -> Room:
    """Build one demo table. The GM's seat gets its token last, so a missing token marks an interrupted build."""
    await _clear(hub, campaign_id)
    await hub.store.commit(Commit(0, _founding(hub, game, campaign_id)))
    room = await hub.room(campaign_id)
    assert room
    gm = _founder(room)
    try:
        await Builder(hub, settings, (room, gm)).build(ADVENTURES[game])
    except BaseException:
        await _clear(hub, campaign_id)
        raise
    async with room.committer.lock:
        await room.committer.commit(lambda action: action.put(replace(gm, token_hash=seating.hashed(token))))
    return room


async def _clear(hub: Hub, campaign_id: str) -> None:
    campaigns = Campaigns(hub.store.database)
    await campaigns.hide(campaign_id)
    await hub.campaign_deleted(campaign_id)
    await campaigns.purge(campaign_id)


def _founding(hub: Hub, game: str, campaign_id: str) -> Outcome:
    """An empty campaign with a fixed id, which relies on `seating.create_campaign` drawing the campaign's id first."""
    world = replace(hub.world, new_id=chain([campaign_id], iter(hub.world.new_id, None)).__next__)
    founded = seating.create_campaign(ADVENTURES[game]["name"], hub.systems[game], hub.features, GM_NAME, world)
    (gm,) = founded.table.seats.values()
    gm = replace(gm, token_hash=seating.unclaimed_hash(gm.id))
    changes = (Change(None, founded.table.campaign), Change(None, gm))
    return replace(founded, table=founded.table.with_record(gm), changes=changes)


def _founder(room: Room) -> Seat:
    return next(iter(room.table.seats.values()))
