"""Things in the JSON API, and the fragments that the page fetches."""

from functools import cache
from hashlib import blake2b
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from app.engine import Seat, require_unarchived
from app.features.loot import listing
from app.features.loot.all_items import all_items
from app.features.loot.commands.dropping import GM_ONLY, Chest, LeaveOnTheMap
from app.features.loot.contents import Contents
from app.features.loot.places import kept_place, readable_place
from app.features.maps.limits import Pixel
from app.features.maps.model import viewable_scene
from app.features.props.model import Prop
from app.folders import TEMPLATES
from app.imaging import stored
from app.realtime import Room, offload
from app.rules import Forbidden, Id, Missing, _
from app.web import Json, Seated, TheSite, only_gms

CHEST = TEMPLATES / "loot" / "chest.webp"

api = APIRouter(prefix="/api/campaigns/{campaign_id}/loot", tags=["Loot"])
fragments = APIRouter(prefix="/tables/{campaign_id}/loot", include_in_schema=False)


@api.get("")
async def loot(seated: Seated) -> Json:
    """The containers that this seat can see, the party's stash, and what the heroes carry."""
    room, seat = seated
    return Json(await offload(listing.overview, room.table, seat))


@api.get("/{place_id}")
async def place(seated: Seated, place_id: Id) -> Json:
    """What one character or container holds, or with `party` the stash."""
    room, seat = seated
    return Json(listing.place_view(room.table, seat, readable_place(room.table, seat, place_id)))


class Spot(BaseModel, extra="forbid"):
    id: Id = Field(description="Of your own making. A repeat gets the first answer and changes nothing.")
    scene: Id
    x: Pixel
    y: Pixel


@api.post("/{place_id}/{thing_id}/map", status_code=201)
async def leave_on_the_map(
    site: TheSite, seated: Annotated[tuple[Room, Seat], only_gms(GM_ONLY)], place_id: Id, thing_id: Id, spot: Spot
) -> Json:
    """Moves a stack into a new secret container, on a chest at that place. The answer has `container_id`."""
    room, seat = seated
    if answer := await site.hub.store.answer(seat.id, spot.id):
        return Json(answer, 201)
    # Checked first, so that the usual refusals store no file.
    require_unarchived(room.table)
    viewable_scene(room.table, seat, spot.scene).require_map()
    if thing_id not in Contents(room.table, kept_place(room.table, seat, place_id)).things:
        raise Missing(_("That has just been taken or changed."))
    data, digest, size = await offload(_chest, slow=True)
    earlier = next((prop.picture for prop in room.table.all(Prop).values() if prop.digest == digest), None)
    chest = Chest(earlier or await site.hub.files.add(room.id, data), digest, *size)
    command = LeaveOnTheMap(**spot.model_dump(), place=place_id, thing=thing_id, chest=chest)
    return Json(await room.execute(seat, command), 201)


@cache
def _chest() -> tuple[bytes, str, tuple[int, int]]:
    data = CHEST.read_bytes()
    return data, blake2b(data, digest_size=12).hexdigest(), stored.decoded(data).size


@fragments.get("")
async def tab(site: TheSite, seated: Seated) -> Response:
    room, seat = seated
    table = room.table

    def render() -> Response:
        around = listing.surroundings(table, seat)
        return site.pages.response("loot/tab.html", loot=listing.overview(table, seat), you=around)

    return await offload(render)


@fragments.get("/frame")
async def frame(site: TheSite, seated: Seated) -> Response:
    return site.pages.response("loot/frame.html")


@fragments.get("/items")
async def items(site: TheSite, seated: Seated, q: Annotated[str, Query(max_length=100)] = "") -> Response:
    table, seat = seated[0].table, seated[1]
    if not seat.gm:
        raise Forbidden(_("Only the GM can list every item."))

    def render() -> Response:
        around = listing.surroundings(table, seat)
        return site.pages.response("loot/items.html", you=around, q=q, **all_items(table, seat, q))

    return await offload(render, slow=True)


@fragments.get("/props/{prop_id}")
async def prop_form(site: TheSite, seated: Seated, prop_id: Id) -> Response:
    room, seat = seated
    if not seat.gm:
        raise Forbidden(_("Only the GM can link a container to a prop."))
    you = listing.surroundings(room.table, seat)
    return site.pages.response("loot/prop.html", you=you, **listing.prop_choices(room.table, seat, prop_id))


@fragments.get("/places/{place_id}")
async def place_fragment(
    site: TheSite, seated: Seated, place_id: Id, at: Literal["tab", "sheet", "map"] = "tab"
) -> Response:
    room, seat = seated
    view = listing.place_view(room.table, seat, readable_place(room.table, seat, place_id))
    return site.pages.response("loot/place.html", place=view, you=listing.surroundings(room.table, seat), at=at)


@fragments.get("/places/{place_id}/{thing_id}")
async def thing_form(site: TheSite, seated: Seated, place_id: Id, thing_id: Id) -> Response:
    room, seat = seated
    return site.pages.response("loot/thing.html", **listing.choices(room.table, seat, place_id, thing_id))
