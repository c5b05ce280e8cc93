"""What a viewer who is not a GM can see of a prop: where it lies for them, and how much of it is out of the fog."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from math import ceil, floor, log2
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

from app.engine import slow_work
from app.features.maps.geometry import areas
from app.features.maps.geometry.areas import Geometry
from app.features.maps.geometry.caching import cached_by_length
from app.features.maps.model import Area
from app.features.maps.visibility import Vision
from app.features.props.model import Place, Prop, SeenProps
from app.imaging import cutouts

# In pixels. A prop that only lies against the far side of a wall must not count as seen.
_RIM = 1.0
_MANY_SQUARES = 16

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Part(NamedTuple):
    """A square of the scene in which some of a prop is on known ground."""

    x: int
    y: int
    side: int
    stamp: str
    """Changes whenever the part's picture does."""
    ground: Geometry
    """The known ground in and around it."""


class Seen(NamedTuple):
    place: Place
    parts: tuple[Part, ...] | None
    """None if the fog covers none of the prop."""


class Surroundings(NamedTuple):
    side: int
    """Of the squares in which the prop is sent while it is partly under the fog."""
    reach: float
    """How far from the prop the known ground bears on their pictures."""
    box: Box
    """Around all that ground."""


@lru_cache(maxsize=8_192)
def frame(place: Place, rim: float = 0) -> Geometry:
    """The prop's rectangle, less a rim."""
    across, down = (max(length / 2 - rim, length / 4) for length in (place.width, place.height))
    upright = shapely.box(place.x - across, place.y - down, place.x + across, place.y + down)
    return affinity.rotate(upright, place.turn)


def are_in_sight(vision: Vision, places: list[Place]) -> list[bool]:
    """Whether any of each place is in sight."""
    if vision.in_sight is None or not places:
        return [True] * len(places)
    return list(shapely.intersects(areas.prepared(vision.in_sight), [frame(place, _RIM) for place in places]).tolist())


def remembered(vision: Vision) -> Mapping[str, Place]:
    """By the id of each prop, where this viewer last saw it."""
    scene = vision.scene
    seen = vision.table.find(SeenProps, SeenProps.key(scene.id, vision.seat_id)) if scene.fog == "sight" else None
    if seen is None or seen.width == scene.width:
        return seen.places if seen else {}
    return {key: place.scaled(scene.width / seen.width) for key, place in seen.places.items()}


def seen_of(vision: Vision, prop: Prop) -> Seen | None:
    """None if the viewer sees nothing of the prop."""
    if prop.hidden or prop.scene != vision.scene.id or vision.scene.kind == "mood":
        return None
    place = remembered(vision).get(prop.id)
    if place != prop.place:
        if are_in_sight(vision, [prop.place])[0]:
            place = prop.place
        elif place is None or are_in_sight(vision, [place])[0]:
            return None
    if vision.known is None:
        return Seen(place, None)
    side, reach, box = surroundings(vision.scene.cell, place, prop.pixels)
    pieces = (_clipped(part, box) for part in map(vision.known.part, vision.known.sectors.under(*box)) if part)
    parts = _parts(tuple(filter(None, pieces)), place, side, reach)
    return None if parts == () else Seen(place, parts)


@lru_cache(maxsize=8_192)
def surroundings(cell: float, place: Place, pixels: int) -> Surroundings:
    # Two cells or more, and a power of two, so that it tells next to nothing of the prop's size.
    side = 2 ** ceil(log2(max(2 * cell, place.width / 4, place.height / 4, 16)))
    reach, (left, top, right, bottom) = cutouts.reach(side, place.width / pixels), frame(place).bounds
    # Twice, for the corners of a prop that is turned.
    return Surroundings(side, reach, (left - 2 * reach, top - 2 * reach, right + 2 * reach, bottom + 2 * reach))


@cached_by_length
def _clipped(area: Area, box: Box) -> Area:
    """A sector's known ground near a prop. A step elsewhere in the sector leaves it the same, and so in the caches."""
    ground, near = areas.prepared(area), shapely.box(*box)
    if not ground.intersects(near):
        return ""
    areas.slow_if_long(area)
    piece = near if ground.covers(near) else ground & near
    # Ground that only touches the box leaves lines, which a buffer drops.
    return areas.pack(shapely.normalize(piece if isinstance(piece, shapely.Polygon) else piece.buffer(0)))


@cached_by_length
def _parts(known: tuple[Area, ...], place: Place, side: int, reach: float) -> tuple[Part, ...] | None:
    pieces = [areas.unpack(piece) for piece in known]
    if (ground := pieces[0] if len(pieces) == 1 else shapely.union_all(pieces)).covers(frame(place)):
        return None
    squares, insides, nears = _squares(place, side, reach)
    seen = np.flatnonzero(shapely.intersects(ground, insides))
    if len(seen) > _MANY_SQUARES:
        slow_work()
    parts = []
    for index, near in zip(seen, shapely.normalize(shapely.intersection(ground, nears[seen])), strict=True):
        (x, y), outline = squares[index], shapely.get_coordinates(near).round(1).tobytes()
        stamp = blake2b(f"{place.version} {x} {y} {side} ".encode() + outline, digest_size=8).hexdigest()
        parts.append(Part(x, y, side, stamp, near))
    return tuple(parts)


@lru_cache(maxsize=1_024)
def _squares(place: Place, side: int, reach: float) -> tuple[list[tuple[int, int]], np.ndarray, np.ndarray]:
    """The corner of each square that a prop lies in, the prop's piece in it, and the ground that bears on it."""
    left, top, right, bottom = frame(place).bounds
    xs, ys = (range(floor(start / side) * side, ceil(end), side) for start, end in ((left, right), (top, bottom)))
    corners = np.array([(x, y) for y in ys for x in xs]).reshape(-1, 2)
    boxes = shapely.box(*corners.T, *(corners + side).T)
    insides = shapely.intersection(frame(place, _RIM), boxes)
    used = shapely.area(insides) > 0
    nears = shapely.buffer(shapely.intersection(frame(place), boxes[used]), reach, join_style="mitre")
    return [(x, y) for x, y in corners[used].tolist()], insides[used], nears
