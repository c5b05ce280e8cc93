"""Areas of a scene. Records hold them packed into text as an `Area`, and shapely works on them as `Geometry`."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from hashlib import blake2b
from itertools import pairwise
from threading import get_ident
from typing import Literal, TypeVar, cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.engine import slow_work
from app.features.maps.geometry.caching import cached_by_length
from app.features.maps.limits import MAX_CROSSINGS
from app.features.maps.model import Area, Point, Scene
from app.rules import Refusal, _

Shape = Literal["brush", "rect", "ellipse", "polygon", "all"]
N = TypeVar("N", int, float)
Geometry = BaseGeometry
# In pixels. `simplified` removes corners that are nearer than this to a straight edge, and strips that are thinner.
FINE = 0.25
# Work on a longer packed area (about 2,000 corners), or a longer stroke, leaves the event loop.
_LONG_AREA, _LONG_STROKE = 40_000, 50
_NOTHING = shapely.MultiPolygon()


def pack(ground: Geometry) -> Area:
    return "" if ground.is_empty else b64encode(shapely.to_wkb(ground, byte_order=1)).decode()


def unpack(area: Area) -> Geometry:
    return shapely.from_wkb(b64decode(area)) if area else shapely.MultiPolygon()


def prepared(area: Area) -> Geometry:
    """The area's geometry, indexed for repeated tests. It must not be passed to another thread."""
    return _prepared(area, get_ident())


@cached_by_length
def _prepared(area: Area, thread: int) -> Geometry:
    shapely.prepare(ground := unpack(area))
    return ground


def contains(area: Area | None, point: Point) -> bool:
    """An area of None is everywhere."""
    return area is None or bool(shapely.intersects_xy(prepared(area), *point))


def contains_each(area: Area | None, points: Sequence[Point], margin: float = 0) -> list[bool]:
    """Whether each point is in the area, or within `margin` pixels of it. An area of None is everywhere."""
    if area is None or not points:
        return [True] * len(points)
    if margin:
        return list(shapely.dwithin(prepared(area), shapely.points(points), margin).tolist())
    return list(shapely.intersects_xy(prepared(area), np.array(points)).tolist())


def slow_if_long(*packed: Area) -> None:
    """Leave the event loop if these areas have many corners."""
    if sum(map(len, packed)) > _LONG_AREA:
        slow_work()


@cached_by_length
def outline(area: Area) -> list[list[int]]:
    """The area's rings, each as x, y, x, y and so on in whole pixels. The result is shared, so never modify it."""
    slow_if_long(area)
    return [ring[:-2] for ring in _flat(shapely.get_rings(shapely.get_parts(prepared(area))), int)]


def stamp(area: Area) -> str:
    """A digest of the area's corners in whole pixels."""
    return blake2b(shapely.get_coordinates(prepared(area)).round().astype("<i8").tobytes(), digest_size=8).hexdigest()


@cached_by_length
def digest(area: Area) -> bytes:
    return blake2b(area.encode(), digest_size=16).digest()


def flat_lines(lines: Geometry) -> list[list[float]]:
    """Each line as x, y, x, y and so on, in tenths of a pixel."""
    parts = shapely.get_parts(lines)
    return _flat(parts[shapely.length(parts) > 0], float)


def _flat(lines: np.ndarray, kind: type[N]) -> list[list[N]]:
    numbers = shapely.get_coordinates(lines).round(0 if kind is int else 1).astype(kind).ravel().tolist()
    ends: list[int] = (2 * np.cumsum(shapely.get_num_coordinates(lines))).tolist()
    return [numbers[start:end] for start, end in pairwise([0, *ends])]


def simplified(ground: Geometry) -> Geometry:
    """Only the polygons, without slivers or needless corners, in an order that does not tell how they were made."""
    return cast(Geometry, simplified_each(np.array([ground], object))[0])


def _wide_polygons(grounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The polygons that are more than slivers, and for each the index of the ground that it is part of."""
    members, sources = shapely.get_parts(grounds, return_index=True)
    parts, of_member = shapely.get_parts(members, return_index=True)
    wide = shapely.area(parts) > shapely.length(parts) * FINE
    return parts[wide], sources[of_member[wide]]


def sizes(grounds: np.ndarray) -> np.ndarray:
    """In square pixels, without slivers."""
    parts, sources = _wide_polygons(grounds)
    return np.bincount(sources, shapely.area(parts), len(grounds))


def simplified_each(grounds: np.ndarray) -> np.ndarray:
    (parts, sources), kept = _wide_polygons(grounds), np.full(len(grounds), _NOTHING, object)
    if not len(parts):
        return kept
    rings, owners = shapely.get_rings(parts, return_index=True)
    solid = shapely.area(shapely.polygons(rings)) > shapely.length(rings) * FINE
    solid[np.unique(owners, return_index=True)[1]] = True
    polygons = np.asarray(shapely.polygons(rings[solid], indices=owners[solid]))
    shapely.multipolygons(polygons, indices=sources, out=kept)
    # The quick simplifier repairs whatever it breaks, and the careful one takes ten times as long.
    return np.asarray(shapely.normalize(shapely.simplify(shapely.normalize(kept), FINE, preserve_topology=False)))


def crossings(paths: np.ndarray, segments: np.ndarray) -> np.ndarray:
    """Whether each path meets each segment anywhere but at the path's start. Both are rows of x1, y1, x2, y2."""
    (ax, ay, bx, by), (cx, cy, dx, dy) = paths.T[:, :, None], segments.T
    start, end = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx), (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    first, second = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    return np.asarray((start != 0) & (start * end <= 0) & (first * second <= 0))


def corners(ground: Geometry) -> int:
    return int(shapely.get_num_coordinates(ground))


def corners_at_most(area: Area) -> int:
    """Without unpacking it: a corner takes 16 bytes, and base64 writes 3 bytes in 4 characters."""
    return len(area) * 3 // 4 // 16


def whole(scene: Scene) -> Geometry:
    return shapely.box(0, 0, scene.width, scene.height)


def shaped(scene: Scene, shape: Shape, points: Sequence[Point], radius: float) -> Geometry:
    """The part of the scene that a stroke of paint covers."""
    if shape == "brush" and not points:
        raise Refusal(_("A brush takes at least 1 point."))
    if shape == "polygon" and len(points) < 3:
        raise Refusal(_("A polygon takes at least 3 points."))
    if shape in ("rect", "ellipse") and len(points) != 2:
        raise Refusal(_("A rect takes 2 points.") if shape == "rect" else _("An ellipse takes 2 points."))
    if len(points) > _LONG_STROKE:
        slow_work()
    ground: Geometry
    if shape == "all":
        return whole(scene)
    if shape == "brush":
        stroke = shapely.LineString([points[0], *points]).simplify(radius / 20, preserve_topology=False)
        _require_untangled(shapely.get_coordinates(stroke))
        ground = stroke.buffer(radius, quad_segs=4)
    else:
        ring = shapely.Polygon(points if shape == "polygon" else ring_of(shape, *points))
        _require_untangled(shapely.get_coordinates(ring))
        ground = shapely.make_valid(ring, method="structure", keep_collapsed=False)
    return ground & whole(scene)


def _require_untangled(points: np.ndarray) -> None:
    """The work of making a stroke into an area grows with its crossings, and 500 points can have 100,000."""
    legs = np.hstack([points[:-1], points[1:]])
    if np.triu(crossings(legs, legs), 2).sum() > MAX_CROSSINGS:
        raise Refusal(_("A stroke can cross itself at most {limit} times. Paint it in several.", limit=MAX_CROSSINGS))


def ring_of(shape: str, start: Point, end: Point) -> list[Point]:
    """The closed outline of a rectangle or an ellipse, given opposite corners."""
    (x1, y1), (x2, y2) = start, end
    if shape == "rect":
        return [start, (x2, y1), end, (x1, y2), start]
    turn = np.linspace(0, 2 * np.pi, 49)
    xs, ys = (x1 + x2 + (x2 - x1) * np.cos(turn)) / 2, (y1 + y2 + (y2 - y1) * np.sin(turn)) / 2
    return list(zip(xs.round(1).tolist(), ys.round(1).tolist(), strict=True))


def scaled(area: Area, factor: float) -> Area:
    return pack(shapely.transform(unpack(area), lambda points: points * factor))


@cached_by_length
def joined(parts: tuple[Area, ...]) -> Area:
    if len(parts := tuple(filter(None, parts))) < 2:
        return "".join(parts)
    slow_if_long(*parts)
    return pack(simplified(shapely.union_all([prepared(part) for part in parts])))


def union(area: Area, other: Area) -> Area:
    return _combined(shapely.union, area, other) if area and other else area or other


def difference(area: Area, other: Area) -> Area:
    return _combined(shapely.difference, area, other) if area and other else area


def intersection(area: Area, other: Area) -> Area:
    return _combined(shapely.intersection, area, other) if area and other else ""


@cached_by_length
def _combined(operation: Callable[[Geometry, Geometry], Geometry], area: Area, other: Area) -> Area:
    slow_if_long(area, other)
    return pack(simplified(operation(prepared(area), prepared(other))))


def lines_within(area: Area, points: tuple[float, ...]) -> list[list[float]]:
    """The parts of a line that are in the area."""
    return [part.copy() for part in _lines_within(area, points)]


@cached_by_length
def _lines_within(area: Area, points: tuple[float, ...]) -> list[list[float]]:
    slow_if_long(area)
    ground, line = prepared(area), shapely.linestrings(np.reshape(points, (-1, 2)))
    if not ground.intersects(line):
        return []
    if ground.covers(line):
        return [list(points)]
    return flat_lines(cast(Geometry, shapely.intersection(ground, line)))
