"""What a viewer's tokens have in view, among a scene's walls and lights."""

import math
from copy import copy
from functools import lru_cache

import shapely

from app.engine import Table, slow_work
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.areas import Geometry
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.model import Area, DarkSight, Door, DoorsAndLights, Point, Scene, Token
from app.features.maps.visibility import DOOR_MARGIN, Vision

_ViewFrom = tuple[int, int, Geometry]
"""The x and y that a view is seen from, and the view."""
ARMS_LENGTH = 1.5
"""How many cells from its centre a small token can touch, and so can see in the dark."""
# Sight from more tokens and lights than this leaves the event loop.
_MANY_VIEWS = 20


def arms_length(scene: Scene, size: float) -> float:
    return (ARMS_LENGTH + max(0, size - 1) / 2) * scene.cell


def can_reach(table: Table, scene: Scene, token: Token, door: Door) -> bool:
    """Whether a token can touch a door. It cannot through a wall, even if a friend on the other side sees the door."""
    at, reach = grid.on_scene(scene, token.point), arms_length(scene, token.size)
    line = shapely.LineString([door.points[:2], door.points[2:]])
    if not shapely.dwithin(line, shapely.Point(at), reach):
        return False
    if scene.fog != "sight":
        return True
    return bool(shapely.dwithin(wall_geometry(table, scene).opaque.view(at), shapely.Point(door.middle), DOOR_MARGIN))


def in_view(vision: Vision) -> Area:
    if not (eyes := vision.eyes()):
        return ""
    if len(eyes) > _MANY_VIEWS:
        slow_work()
    scene, walls = vision.scene, wall_geometry(vision.table, vision.scene).opaque
    ground = _union_of(tuple(_view_from(walls, grid.on_scene(scene, eye.point)) for eye in eyes))
    if scene.dark:
        ground &= _union_of(_lit_views(vision, walls, ground))
    return areas.pack(areas.simplified(ground))


def _view_from(walls: Obstacles, point: Point, reach: float = math.inf) -> _ViewFrom:
    return int(point[0]), int(point[1]), walls.view(point, reach)


def _lit_views(vision: Vision, walls: Obstacles, in_line: Geometry) -> tuple[_ViewFrom, ...]:
    """The ground that each light reaches, for the lights that shine on some of the viewer's line of sight."""
    table, scene = vision.table, vision.scene
    lights = [(light.x, light.y, light.radius) for light in DoorsAndLights.of(table, scene).lights.values()]
    for token in scene.tokens(table):
        reach = token.light * scene.cell
        if vision.looks_through(token):
            reach = max(reach, arms_length(scene, token.size), DarkSight.of(table, token.character) * scene.cell)
        if reach and not token.is_hidden(table):
            lights.append((token.x, token.y, reach))
    if len(lights) > _MANY_VIEWS:
        slow_work()
    # A copy, since the caches may have given this one to another thread as well.
    shapely.prepare(in_line := copy(in_line))
    near = (light for light in lights if in_line.dwithin(shapely.Point(light[:2]), light[2]))
    views = (_view_from(walls, grid.on_scene(scene, (x, y)), reach) for x, y, reach in near)
    return tuple(view for view in views if in_line.intersects(view[2]))


@lru_cache(maxsize=1_024)
def _union_of(views: tuple[_ViewFrom, ...]) -> Geometry:
    """Unites the views by fixed halves of the map, so that when one view changes the other unions are cached."""
    if len(views) < 2:
        return views[0][2] if views else shapely.MultiPolygon()
    across = max(x ^ views[0][0] for x, _, _ in views).bit_length()
    down = max(y ^ views[0][1] for _, y, _ in views).bit_length()
    if not (across or down):
        return shapely.union_all([ground for _, _, ground in views])
    halves: tuple[list[_ViewFrom], list[_ViewFrom]] = [], []
    for view in views:
        halves[(view[0] >> across - 1 if across > down else view[1] >> down - 1) & 1].append(view)
    return _union_of(tuple(halves[0])) | _union_of(tuple(halves[1]))
