"""The walls that stop an area of effect: as they are, and as a player knows them."""

import math

import numpy as np
import shapely

from app.engine import Table, slow_work
from app.features.areas.footprint import Footprint
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.areas import Geometry
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.model import Point, Scene, Token
from app.features.maps.targeting import is_shielded
from app.features.maps.visibility import DOOR_MARGIN, Vision

# In pixels: how far short of a wall a throw ends.
_REBOUND = 3.0
# In cells: how far past the area's reach the body of a token that it covers can lie.
_WIDEST_TOKEN = 21
_MANY_COVERED = 8


def real_walls(table: Table, scene: Scene, melee: bool = False) -> Obstacles | None:
    """None where walls are not in force."""
    if scene.fog != "sight":
        return None
    geometry = wall_geometry(table, scene)
    return geometry.solid if melee else geometry.opaque


def walls_as_known(vision: Vision, corners: list[Point], melee: bool = False) -> Obstacles | None:
    """The stretches of wall on known ground, in the box around some corners. Doors are as they were last seen."""
    if vision.scene.fog != "sight" or vision.known is None:
        return None
    geometry = wall_geometry(vision.table, vision.scene, vision.sight.unnoticed_doors)
    walls, box = geometry.solid if melee else geometry.opaque, shapely.MultiPoint(corners).envelope.buffer(DOOR_MARGIN)
    # Explored ground leaves out the smallest gains, which sight has.
    known = areas.union(vision.known.around(shapely.get_coordinates(box)), vision.in_sight or "")
    ground = (areas.unpack(known) & box).buffer(DOOR_MARGIN, quad_segs=2)
    shapely.prepare(ground)
    parts = shapely.get_parts(shapely.intersection(walls.lines[shapely.intersects(ground, walls.lines)], ground))
    lines = parts[shapely.length(parts) > 0]
    ends = [shapely.get_coordinates(shapely.get_point(lines, end)) for end in (0, -1)]
    return Obstacles.of(walls.size, np.hstack(ends), lines)


def corners_around(footprint: Footprint) -> list[Point]:
    """Opposite corners of a box that holds every wall that could shield anyone from the area."""
    (x, y), out = footprint.origin, _farthest(footprint)
    return [grid.on_scene(footprint.scene, corner) for corner in ((x - out, y - out), (x + out, y + out))]


def _farthest(footprint: Footprint) -> float:
    return 1.01 * footprint.reach + _WIDEST_TOKEN * footprint.scene.cell


def reached(footprint: Footprint, walls: Obstacles | None) -> Geometry:
    """The part of the area that no wall shields."""
    open_ground = walls.view(footprint.origin, _farthest(footprint)) if walls else areas.whole(footprint.scene)
    return areas.simplified(footprint.ground() & open_ground)


def caught(footprint: Footprint, walls: Obstacles | None, tokens: list[Token]) -> list[Token]:
    """The tokens in the area that have a straight line from its origin to some part of them, nearest first."""
    scene, origin = footprint.scene, footprint.origin
    if len(covered := footprint.covered(tokens)) > _MANY_COVERED:
        slow_work()
    return [token for token in covered if not (walls and is_shielded(scene, walls, origin, token))]


def impact(walls: Obstacles | None, start: Point, end: Point) -> Point:
    """Where something thrown from `start` comes down: at `end`, or just short of the first wall on its way."""
    if not (walls and walls.blocks(start, end)):
        return end
    path = shapely.LineString([start, end])
    met = walls.lines[areas.crossings(np.array([(*start, *end)]), walls.rows)[0]]
    away = shapely.distance(shapely.Point(start), shapely.intersection(met, path))
    flown = min(away[~np.isnan(away)], default=math.dist(start, end))
    point = path.interpolate(max(0, flown - _REBOUND))
    return point.x, point.y
