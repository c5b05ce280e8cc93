"""A prop's picture, as far as whoever asks may see it now."""

from fastapi import APIRouter, Response

from app.engine import Seat, Table
from app.features.maps.model import Scene, viewable_scene
from app.features.maps.visibility import Vision
from app.features.picture_library.routes import Side, decoded, encoded, scaled
from app.features.props.model import Place, Prop
from app.features.props.visibility import Part, seen_of
from app.imaging import stored
from app.imaging.cutouts import cutout
from app.realtime import offload
from app.rules import Id, Missing, _
from app.web import Seated, TheSite, webp_response

_PATH = "/scenes/{scene_id}/props/{prop_id}"
_API, _DISPLAY = "/api/campaigns/{campaign_id}" + _PATH, "/display/{token}" + _PATH
_NOTHING = _("There is no such prop in view.")

router = APIRouter(tags=["Table"])


@router.get(_API)
async def prop_picture(site: TheSite, seated: Seated, scene_id: Id, prop_id: Id, side: Side = Side.LARGE) -> Response:
    """The WebP picture of a prop that this seat sees all of."""
    table, seat = seated[0].table, seated[1]
    scene, prop = _found(table, seat, scene_id, prop_id)
    if not seat.gm:
        seen = await offload(lambda: seen_of(Vision.of(table, scene, seat), prop))
        if seen is None or seen.parts is not None:
            raise Missing(_NOTHING)
    return webp_response(await scaled(site.hub, table.campaign.id, prop.picture, side))


@router.get(_API + "/parts/{stamp}")
async def prop_part(site: TheSite, seated: Seated, scene_id: Id, prop_id: Id, stamp: Id) -> Response:
    """One of the `parts` of a prop that is partly under the fog, as WebP. It is transparent where the fog is."""
    table, seat = seated[0].table, seated[1]
    scene, prop = _found(table, seat, scene_id, prop_id)
    place, part = await offload(_part, table, seat, scene, prop, stamp, slow=seat.gm)

    async def make() -> bytes:
        picture = await decoded(site.hub, table.campaign.id, prop.picture)
        placed, square = (place.x, place.y, place.width, place.height, place.turn), (part.x, part.y, part.side)
        return await offload(lambda: stored.webp(cutout(picture, placed, part.ground, square)), slow=True)

    return webp_response(await encoded.get((table.campaign.id, prop.picture, stamp), make))


@router.get(_DISPLAY, include_in_schema=False)
async def display_prop_picture(
    site: TheSite, token: Id, scene_id: Id, prop_id: Id, side: Side = Side.LARGE
) -> Response:
    return await prop_picture(site, await site.display_seat(token), scene_id, prop_id, side)


@router.get(_DISPLAY + "/parts/{stamp}", include_in_schema=False)
async def display_prop_part(site: TheSite, token: Id, scene_id: Id, prop_id: Id, stamp: Id) -> Response:
    return await prop_part(site, await site.display_seat(token), scene_id, prop_id, stamp)


def _found(table: Table, seat: Seat, scene_id: str, prop_id: str) -> tuple[Scene, Prop]:
    scene, prop = viewable_scene(table, seat, scene_id), table.find(Prop, prop_id)
    if prop is None or prop.scene != scene.id:
        raise Missing(_NOTHING)
    return scene, prop


def _part(table: Table, seat: Seat, scene: Scene, prop: Prop, stamp: str) -> tuple[Place, Part]:
    # A GM may be looking through anyone's eyes.
    for viewer in table.seats.values() if seat.gm and scene.has_own_sight else [seat]:
        if seen := seen_of(Vision.of(table, scene, viewer), prop):
            for part in seen.parts or ():
                if part.stamp == stamp:
                    return seen.place, part
    raise Missing(_NOTHING)
