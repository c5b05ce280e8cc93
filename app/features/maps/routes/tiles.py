"""A scene's picture, in tiles, as far as whoever asks may see it now."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import blake2b
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Response

from app.engine import Seat
from app.features.maps.geometry import areas
from app.features.maps.model import viewable_scene
from app.features.maps.routes.cache import Cache
from app.features.maps.views.feed import ground_for
from app.imaging.cover import Cover
from app.imaging.masking import masked
from app.imaging.opening import Unreadable
from app.imaging.tiles import SIDE
from app.realtime import Hub, Room
from app.rules import Id, Missing
from app.web.responses import Json
from app.web.site import Seated, TheSite

NOTHING = "There is nothing to see in that tile."

# Both in bytes, with a little for each key.
_covers = Cache[Cover](32_000_000, lambda cover: cover.edges.nbytes + 300 * len(cover.patches) + 1_000)
_tiles = Cache[bytes](64_000_000, lambda data: len(data) + 500)
_threads = ThreadPoolExecutor(2, "masking")

router = APIRouter(tags=["Table"])


class Seen(NamedTuple):
    campaign_id: str
    picture: str | None
    cover: Cover


async def seen_by(room: Room, seat: Seat, scene_id: str, as_player: bool = False) -> Seen:
    table = room.table
    scene = viewable_scene(table, seat, scene_id)
    ground = ground_for(table, seat, scene, as_player) if scene.picture else ""
    sheet = (scene.picture or "", scene.width, scene.height)

    def survey() -> Cover:
        return Cover(*sheet, None if ground is None else areas.unpack(ground))

    # A digest, so that the cache does not hold on to every outline that there has been.
    key = (*sheet, ground and blake2b(ground.encode()).digest())
    return Seen(
        table.campaign.id, scene.picture, await _covers.get(key, lambda: asyncio.wrap_future(_threads.submit(survey)))
    )


async def _by_a_seat(seated: Seated, scene_id: Id, as_player: bool = False) -> Seen:
    return await seen_by(*seated, scene_id, as_player)


async def _by_a_display(site: TheSite, token: Id, scene_id: Id) -> Seen:
    return await seen_by(*await site.display_seat(token), scene_id)


@router.get("/api/campaigns/{campaign_id}/scenes/{scene_id}/tiles")
async def tiles(seen: Annotated[Seen, Depends(_by_a_seat)]) -> Json:
    """The tiles in which this seat can see something, each with a stamp that changes when the tile does."""
    cover = seen.cover
    stamps = {f"{level}/{x}/{y}": patch.stamp for (level, x, y), patch in cover.patches.items()}
    return Json({"width": cover.width, "height": cover.height, "side": SIDE, "levels": cover.levels, "tiles": stamps})


@router.get("/api/campaigns/{campaign_id}/scenes/{scene_id}/tiles/{level}/{x}/{y}")
async def tile(
    site: TheSite, seen: Annotated[Seen, Depends(_by_a_seat)], level: int, x: int, y: int, v: str = ""
) -> Response:
    """A JPEG, black where this seat cannot see. With its stamp as `v`, a browser may keep it."""
    data = await tile_of(site.hub, seen, level, x, y)
    return jpeg_response(data, lasting=v == seen.cover.patches[level, x, y].stamp)


@router.get("/display/{token}/scenes/{scene_id}/tiles", include_in_schema=False)
async def display_tiles(seen: Annotated[Seen, Depends(_by_a_display)]) -> Json:
    return await tiles(seen)


@router.get("/display/{token}/scenes/{scene_id}/tiles/{level}/{x}/{y}", include_in_schema=False)
async def display_tile(
    site: TheSite, seen: Annotated[Seen, Depends(_by_a_display)], level: int, x: int, y: int, v: str = ""
) -> Response:
    return await tile(site, seen, level, x, y, v)


def jpeg_response(data: bytes, lasting: bool) -> Response:
    caching = "private, max-age=604800, immutable" if lasting else "no-store"
    return Response(data, media_type="image/jpeg", headers={"cache-control": caching})


async def tile_of(hub: Hub, seen: Seen, level: int, x: int, y: int) -> bytes:
    campaign_id, picture, cover = seen
    if picture is None or (level, x, y) not in cover.patches:
        raise Missing(NOTHING)

    async def make() -> bytes:
        with suppress(Unreadable):
            if stored := await hub.files.tile(campaign_id, picture, level, x, y):
                return await asyncio.wrap_future(_threads.submit(masked, stored, cover, level, x, y))
        raise Missing(NOTHING)

    return await _tiles.get((campaign_id, picture, level, x, y, cover.patches[level, x, y].stamp), make)
