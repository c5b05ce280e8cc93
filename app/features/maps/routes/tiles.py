"""A scene's picture, in tiles, as far as whoever asks may see it now."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import blake2b
from typing import Annotated, Generic, NamedTuple, TypeVar

from cachetools import LRUCache
from fastapi import APIRouter, Depends, Response

from app.engine import Seat
from app.features.maps.geometry import areas
from app.features.maps.model import viewable_scene
from app.features.maps.visibility import Vision, picture_for
from app.imaging.masking import Cover, masked
from app.imaging.opening import Unreadable
from app.imaging.tiles import SIDE
from app.realtime import Hub, Room, offload
from app.rules import Id, Missing, _
from app.web import Json, Seated, TheSite

T = TypeVar("T")
_NOTHING = _("There is nothing to see in that tile.")

_POOL = ThreadPoolExecutor(2, "masking")

router = APIRouter(tags=["Table"])


class Cache(Generic[T]):
    """An LRU cache in which callers who want the same missing value share one task. Nothing in it is invalidated."""

    def __init__(self, max_size: int, size_of: Callable[[T], int]) -> None:
        self._values = LRUCache[Hashable, T](max_size, size_of)
        self._tasks: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        if key in self._values:
            return self._values[key]
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._make(key, make))
        return await asyncio.shield(self._tasks[key])

    async def _make(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        try:
            value = await make()
        finally:
            del self._tasks[key]
        # cachetools raises for a value that is larger than the whole cache.
        with suppress(ValueError):
            self._values[key] = value
        return value


# Both caches are measured in bytes, with a little for each key.
_covers = Cache[Cover](32_000_000, lambda cover: cover.edges.nbytes + 300 * len(cover.patches) + 1_000)
_tiles = Cache[bytes](64_000_000, lambda data: len(data) + 500)


class VisiblePicture(NamedTuple):
    campaign_id: str
    picture: str | None
    cover: Cover


async def visible_picture(room: Room, seat: Seat, scene_id: str, as_player: bool = False) -> VisiblePicture:
    table = room.table
    scene = viewable_scene(table, seat, scene_id)
    known = Vision.of(table, scene, None).known if as_player and seat.gm else picture_for(table, seat, scene)
    ground = (None if known is None else known.whole()) if scene.picture else ""
    image = (scene.picture or "", scene.width, scene.height)

    def cover() -> Cover:
        return Cover(*image, None if ground is None else areas.unpack(ground))

    # A digest, so that the cache does not hold on to every outline that there has been.
    key = (*image, ground and blake2b(ground.encode()).digest())
    return VisiblePicture(
        table.campaign.id, scene.picture, await _covers.get(key, lambda: offload(cover, slow=True, pool=_POOL))
    )


async def _by_a_seat(seated: Seated, scene_id: Id, as_player: bool = False) -> VisiblePicture:
    return await visible_picture(*seated, scene_id, as_player)


async def _by_a_display(site: TheSite, token: Id, scene_id: Id) -> VisiblePicture:
    return await visible_picture(*await site.display_seat(token), scene_id)


ForASeat = Annotated[VisiblePicture, Depends(_by_a_seat)]
ForADisplay = Annotated[VisiblePicture, Depends(_by_a_display)]


@router.get("/api/campaigns/{campaign_id}/scenes/{scene_id}/tiles")
async def tiles(visible: ForASeat) -> Json:
    """The tiles in which this seat can see something, each with a stamp that changes when the tile does."""
    cover = visible.cover
    stamps = {f"{level}/{x}/{y}": patch.stamp for (level, x, y), patch in cover.patches.items()}
    return Json({"width": cover.width, "height": cover.height, "side": SIDE, "levels": cover.levels, "tiles": stamps})


@router.get("/api/campaigns/{campaign_id}/scenes/{scene_id}/tiles/{level}/{x}/{y}")
async def tile(site: TheSite, visible: ForASeat, level: int, x: int, y: int, v: str = "") -> Response:
    """A JPEG, black where this seat cannot see. With its stamp as `v`, a browser may keep it."""
    data = await tile_of(site.hub, visible, level, x, y)
    return jpeg_response(data, lasting=v == visible.cover.patches[level, x, y].stamp)


@router.get("/display/{token}/scenes/{scene_id}/tiles", include_in_schema=False)
async def display_tiles(visible: ForADisplay) -> Json:
    return await tiles(visible)


@router.get("/display/{token}/scenes/{scene_id}/tiles/{level}/{x}/{y}", include_in_schema=False)
async def display_tile(site: TheSite, visible: ForADisplay, level: int, x: int, y: int, v: str = "") -> Response:
    return await tile(site, visible, level, x, y, v)


def jpeg_response(data: bytes, lasting: bool) -> Response:
    caching = "private, max-age=604800, immutable" if lasting else "no-store"
    return Response(data, media_type="image/jpeg", headers={"cache-control": caching})


async def tile_of(hub: Hub, visible: VisiblePicture, level: int, x: int, y: int) -> bytes:
    campaign_id, picture, cover = visible
    if picture is None or (level, x, y) not in cover.patches:
        raise Missing(_NOTHING)

    async def make() -> bytes:
        with suppress(Unreadable):
            if stored := await hub.files.tile(campaign_id, picture, level, x, y):
                return await offload(masked, stored, cover, level, x, y, slow=True, pool=_POOL)
        raise Missing(_NOTHING)

    return await _tiles.get((campaign_id, picture, level, x, y, cover.patches[level, x, y].stamp), make)
