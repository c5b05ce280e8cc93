"""Stretches of ground: packed into text for records, and unpacked for geometry."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise
from threading import get_ident
from typing import Literal, TypeVar, cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.features.maps.limits import MAX_CROSSINGS
from app.features.maps.model import Area, Point, Scene
from app.rules import Refusal

Shape = Literal["brush", "rect", "ellipse", "polygon", "all"]
N = TypeVar("N", int, float)
Ground = BaseGeometry
NOWHERE: Ground = shapely.MultiPolygon()
# In pixels. Corners nearer than this to a straight edge go, and so do strips thinner than it.
FINE = 0.25


def pack(ground: Ground) -> Area:
    return "" if ground.is_empty else b64encode(shapely.to_wkb(ground, byte_order=1)).decode()


def unpack(area: Area) -> Ground:
    """A copy of its own, which another thread can use."""
    return shapely.from_wkb(b64decode(area)) if area else shapely.MultiPolygon()


def prepared(area: Area) -> Ground:
    """Prepared for many questions, which makes it unsafe in any other thread."""
    return _prepared(area, get_ident())


@lru_cache(maxsize=128)
def _prepared(area: Area, thread: int) -> Ground:
    shapely.prepare(ground := unpack(area))
    return ground


def contains(area: Area | None, point: Point) -> bool:
    """None is everywhere."""
    return area is None or bool(shapely.intersects_xy(prepared(area), *point))


def contains_each(area: Area | None, points: Sequence[Point], margin: float = 0) -> list[bool]:
    """For many points at once. None is everywhere."""
    if area is None or not points:
        return [True] * len(points)
    if margin:
        return list(shapely.dwithin(prepared(area), shapely.points(points), margin).tolist())
    return list(shapely.intersects_xy(prepared(area), np.array(points)).tolist())


@lru_cache(maxsize=64)
def outline(area: Area) -> list[list[int]]:
    """Rings of whole pixels. Callers share the list, and must not change it."""
    return [ring[:-2] for ring in _flat(shapely.get_rings(shapely.get_parts(prepared(area))), int)]


@lru_cache(maxsize=256)
def stamp(area: Area) -> str:
    return blake2b(shapely.get_coordinates(prepared(area)).round().astype("<i8").tobytes(), digest_size=8).hexdigest()


def _flat(lines: np.ndarray, kind: type[N]) -> list[list[N]]:
    numbers = shapely.get_coordinates(lines).round(0 if kind is int else 1).astype(kind).ravel().tolist()
    ends: list[int] = (2 * np.cumsum(shapely.get_num_coordinates(lines))).tolist()
    return [numbers[start:end] for start, end in pairwise([0, *ends])]


def simplified(ground: Ground) -> Ground:
    """Only its polygons, with no slivers or idle corners, and in one order however it was arrived at."""
    parts = shapely.get_parts(shapely.get_parts(ground))
    parts = parts[shapely.area(parts) > shapely.length(parts) * FINE]
    if not len(parts):
        return NOWHERE
    rings, owners = shapely.get_rings(parts, return_index=True)
    solid = shapely.area(shapely.polygons(rings)) > shapely.length(rings) * FINE
    solid[np.unique(owners, return_index=True)[1]] = True
    kept = cast(Ground, shapely.multipolygons(np.asarray(shapely.polygons(rings[solid], indices=owners[solid]))))
    # The quick simplifier repairs whatever it breaks, and the careful one takes ten times as long.
    return shapely.normalize(shapely.simplify(shapely.normalize(kept), FINE, preserve_topology=False))


def crossings(paths: np.ndarray, segments: np.ndarray) -> np.ndarray:
    """For each path and each segment, as rows of x1, y1, x2, y2: whether they meet anywhere but at the path's start."""
    (ax, ay, bx, by), (cx, cy, dx, dy) = paths.T[:, :, None], segments.T
    start, end = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx), (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    first, second = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    return np.asarray((start != 0) & (start * end <= 0) & (first * second <= 0))


def corners(ground: Ground) -> int:
    return int(shapely.get_num_coordinates(ground))


def whole(scene: Scene) -> Ground:
    return shapely.box(0, 0, scene.width, scene.height)


def shaped(scene: Scene, shape: Shape, points: Sequence[Point], radius: float) -> Ground:
    least, most = {"all": (0, 500), "brush": (1, 500), "polygon": (3, 500)}.get(shape, (2, 2))
    if not least <= len(points) <= most:
        raise Refusal(f"A {shape} takes {'' if least == most else 'at least '}{least} point{'s' * (least > 1)}.")
    ground: Ground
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
        raise Refusal(f"A stroke can cross itself at most {MAX_CROSSINGS} times. Paint it in several.")


def ring_of(shape: str, start: Point, end: Point) -> list[Point]:
    """A rectangle or an ellipse, from opposite corners."""
    (x1, y1), (x2, y2) = start, end
    if shape == "rect":
        return [start, (x2, y1), end, (x1, y2), start]
    turn = np.linspace(0, 2 * np.pi, 49)
    xs, ys = (x1 + x2 + (x2 - x1) * np.cos(turn)) / 2, (y1 + y2 + (y2 - y1) * np.sin(turn)) / 2
    return list(zip(xs.round(1).tolist(), ys.round(1).tolist(), strict=True))


def scaled(area: Area, factor: float) -> Area:
    return pack(shapely.transform(unpack(area), lambda points: points * factor))


@lru_cache(maxsize=64)
def intersection(area: Area, other: Area) -> Area:
    return pack(simplified(prepared(area) & prepared(other))) if area and other else ""


@lru_cache(maxsize=1_024)
def lines_within(area: Area, points: tuple[float, ...]) -> list[list[float]]:
    ground, line = prepared(area), shapely.linestrings(np.reshape(points, (-1, 2)))
    if not ground.intersects(line):
        return []
    if ground.covers(line):
        return [list(points)]
    parts = shapely.get_parts(shapely.intersection(ground, line))
    return _flat(parts[shapely.length(parts) > 0], float)
