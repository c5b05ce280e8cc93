"""How much of a scene's picture whoever asks may be sent, for the routes that send it."""

from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, NamedTuple

from fastapi import Depends

from app.engine import Seat, Table
from app.features.maps.geometry.ground import Ground
from app.features.maps.model import Scene, viewable_scene
from app.features.maps.visibility import Vision, picture_for
from app.realtime import Room, offload
from app.rules import Id, _
from app.web import Seated, TheSite

NOTHING_THERE = _("There is nothing to see in that tile.")
POOL = ThreadPoolExecutor(2, "masking")


class VisiblePicture(NamedTuple):
    campaign_id: str
    scene: Scene
    ground: Ground | None
    """None is all of it."""


async def visible_picture(
    room: Room, seat: Seat, scene_id: str, as_player: bool = False, as_seat: str | None = None
) -> VisiblePicture:
    """A GM can ask for what the players get, or what one of them does."""
    scene = viewable_scene(table := room.table, seat, scene_id)
    ground = await offload(_ground, table, seat, scene, as_player, as_seat, pool=POOL)
    return VisiblePicture(table.campaign.id, scene, ground)


def _ground(table: Table, seat: Seat, scene: Scene, as_player: bool, as_seat: str | None) -> Ground | None:
    if not scene.picture:
        return Ground.of(scene, "")
    if seat.gm and (as_player or as_seat):
        return Vision.of(table, scene, table.seats.get(as_seat or "")).known
    return picture_for(table, seat, scene)


async def _by_a_seat(
    seated: Seated, scene_id: Id, as_player: bool = False, as_seat: Id | None = None
) -> VisiblePicture:
    return await visible_picture(*seated, scene_id, as_player, as_seat)


async def _by_a_display(site: TheSite, token: Id, scene_id: Id) -> VisiblePicture:
    return await visible_picture(*await site.display_seat(token), scene_id)


ForASeat = Annotated[VisiblePicture, Depends(_by_a_seat)]
ForADisplay = Annotated[VisiblePicture, Depends(_by_a_display)]
