"""Computing a scene's `Sight` record from its tokens, walls and lights. `visibility` reads the result."""

import math
from copy import copy
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from app.engine import Table, slow_work
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.areas import Geometry
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.limits import MAX_EXPLORED_CORNERS
from app.features.maps.model import Area, Door, DoorsAndLights, Paint, Point, Scene, Sight, Token
from app.features.maps.visibility import DOOR_MARGIN

_ViewFrom = tuple[int, int, Geometry]
"""The x and y that a view is seen from, and the view."""
ARMS_LENGTH = 1.5
"""How many cells from its centre a small token can touch, and so can see in the dark."""
# In square pixels. A smaller gain is rounding, and no reason to store and send the explored ground again.
_LEAST_GAIN = 4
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


def looked_again(table: Table, scene: Scene) -> Sight:
    """What the party now sees and has explored. Nothing is explored while the GM prepares in private."""
    sight, paint = _caught_up(table, scene), Paint.of(table, scene)
    eyes = [grid.on_scene(scene, t.point) for t in scene.party(table)]
    seen = areas.difference(_in_view(table, scene, eyes), paint.covered)
    if scene.is_shown(table) and sight.added != (stamp := areas.stamp(seen)):
        sight = replace(sight, explored=_explored_with(sight.explored, seen, eyes), added=stamp)
    live = areas.union(seen, paint.revealed)
    ground = None
    if paint.revealed or paint.covered or not scene.is_shown(table):
        ground = areas.union(areas.difference(sight.explored, paint.covered), live)
    # A change of less than a pixel is not worth storing and sending.
    unchanged = live == sight.live or areas.stamp(live) == areas.stamp(sight.live)
    return replace(sight, live=sight.live if unchanged else live, ground=ground)


def unnoticed_doors(before: Table, after: Table, scene: Scene, sight: Sight) -> tuple[str, ...]:
    """The ids of the doors on explored ground that have opened or closed since the party last saw them."""
    old, new = (DoorsAndLights.of(table, scene).doors for table in (before, after))
    changed = set[str]()
    if old is not new:
        changed = {key for key in old.keys() & new.keys() if (old[key].state == "open") != (new[key].state == "open")}
    keys = sorted(changed.symmetric_difference(sight.unnoticed_doors) & new.keys())
    middles = [new[key].middle for key in keys]
    explored, live = (areas.contains_each(area, middles, DOOR_MARGIN) for area in (sight.explored, sight.live))
    return tuple(key for key, is_known, is_seen in zip(keys, explored, live, strict=True) if is_known and not is_seen)


def _caught_up(table: Table, scene: Scene) -> Sight:
    """The stored `Sight`, adjusted to a picture of another size or an order to forget, or to the undoing of either."""
    sight, era = Sight.of(table, scene), Paint.of(table, scene).era
    if (sight.era, sight.width) == (era, scene.width):
        return sight
    explored, forgotten = sight.explored, sight.forgotten
    if sight.width not in (0, scene.width):
        explored, forgotten = (areas.scaled(area, scene.width / sight.width) for area in (explored, forgotten))
    if era > sight.era:
        explored, forgotten = "", explored
    elif era < sight.era:
        explored, forgotten = areas.union(explored, forgotten), ""
    return replace(sight, explored=explored, forgotten=forgotten, era=era, width=scene.width, added="")


def _in_view(table: Table, scene: Scene, eyes: list[Point]) -> Area:
    if not eyes:
        return ""
    if len(eyes) > _MANY_VIEWS:
        slow_work()
    walls = wall_geometry(table, scene).opaque
    ground = _union_of(tuple(_view_from(walls, eye) for eye in eyes))
    if scene.dark:
        ground &= _union_of(_lit_views(table, scene, walls, ground))
    return areas.pack(areas.simplified(ground))


def _view_from(walls: Obstacles, point: Point, reach: float = math.inf) -> _ViewFrom:
    return int(point[0]), int(point[1]), walls.view(point, reach)


def _lit_views(table: Table, scene: Scene, walls: Obstacles, in_line: Geometry) -> tuple[_ViewFrom, ...]:
    """The ground that each light reaches, for the lights that shine on some of the party's line of sight."""
    lights = [(light.x, light.y, light.radius) for light in DoorsAndLights.of(table, scene).lights.values()]
    for token in scene.tokens(table):
        own = arms_length(scene, token.size) if token.is_in_party(table) else 0
        if (reach := max(own, token.light * scene.cell)) and not token.is_hidden(table):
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


def _explored_with(explored: Area, seen: Area, eyes: list[Point]) -> Area:
    """The explored ground with a new view added. Past the limit of corners, the farthest ground is forgotten."""
    grown = areas.union(explored, seen)
    ground = areas.prepared(grown)
    if ground.area - areas.prepared(explored).area < _LEAST_GAIN:
        return explored
    if areas.corners(ground) <= MAX_EXPLORED_CORNERS:
        return grown
    # Well below the limit, so that the next steps do not each pay for this.
    distances = shapely.distance(shapely.multipoints(eyes), shapely.points(shapely.get_coordinates(ground)))
    reach = float(np.sort(distances)[MAX_EXPLORED_CORNERS * 3 // 4])
    near = shapely.multipoints(eyes).buffer(reach, quad_segs=4) | areas.prepared(seen)
    return areas.pack(areas.simplified(ground & near))
