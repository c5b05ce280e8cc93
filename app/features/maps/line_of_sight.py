"""Working out what the party sees and remembers, where a scene has line of sight."""

import math
from copy import copy
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from app.engine import Table
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.areas import NOWHERE, Ground
from app.features.maps.geometry.walls import WallGeometry, wall_geometry
from app.features.maps.limits import MAX_EXPLORED_CORNERS
from app.features.maps.model import (
    Area,
    Door,
    DoorsAndLights,
    Paint,
    Point,
    Scene,
    Sight,
    Token,
    is_hidden,
    is_in_party,
    is_scene_shown,
    layer,
    party_on,
    tokens_on,
)
from app.features.maps.visibility import DOOR_MARGIN

Placed = tuple[int, int, Ground]
"""A view, and where it is from."""
ARMS_LENGTH = 1.5
"""In cells from a small token's centre: what it can touch, and so what it knows of in the dark."""
# Square pixels. Less is rounding, and no reason to store and send the ground again.
_WORTH_KEEPING = 4


def arms_length(scene: Scene, size: float) -> float:
    return (ARMS_LENGTH + max(0, size - 1) / 2) * scene.cell


def can_reach(table: Table, scene: Scene, token: Token, door: Door) -> bool:
    """Not through a wall, even if a friend on its other side sees the door."""
    at, reach = grid.on_scene(scene, (token.x, token.y)), arms_length(scene, token.size)
    line = shapely.LineString([door.points[:2], door.points[2:]])
    if not shapely.dwithin(line, shapely.Point(at), reach):
        return False
    if scene.fog != "sight":
        return True
    return bool(shapely.dwithin(wall_geometry(table, scene).view(at), shapely.Point(door.middle), DOOR_MARGIN))


def looked_again(table: Table, scene: Scene) -> Sight:
    """Nothing is explored while the GM prepares in private."""
    sight, paint = _in_step(table, scene), layer(table, Paint, scene)
    eyes = [grid.on_scene(scene, (t.x, t.y)) for t in party_on(table, scene)]
    seen = _less(_in_view(table, scene, eyes), paint.covered)
    if is_scene_shown(table, scene.id) and sight.added != areas.stamp(seen):
        sight = replace(sight, explored=_explored(sight.explored, seen, eyes), added=areas.stamp(seen))
    live = _with(seen, paint.revealed)
    ground = None
    if paint.revealed or paint.covered or not is_scene_shown(table, scene.id):
        ground = _with(_less(sight.explored, paint.covered), live)
    return replace(sight, live=_steady(sight.live, live), ground=ground)


def unnoticed_doors(before: Table, after: Table, scene: Scene, sight: Sight) -> tuple[str, ...]:
    """Those on explored ground that are out of sight, and open where the party saw them closed, or the reverse."""
    old, new = (layer(table, DoorsAndLights, scene).doors for table in (before, after))
    changed = set[str]()
    if old is not new:
        changed = {key for key in old.keys() & new.keys() if (old[key].state == "open") != (new[key].state == "open")}
    keys = sorted(changed.symmetric_difference(sight.unnoticed_doors) & new.keys())
    middles = [new[key].middle for key in keys]
    explored, live = (areas.contains_each(area, middles, DOOR_MARGIN) for area in (sight.explored, sight.live))
    return tuple(key for key, is_known, is_seen in zip(keys, explored, live, strict=True) if is_known and not is_seen)


def _in_step(table: Table, scene: Scene) -> Sight:
    """Follow what undo can take back: a picture of another size, and the order to forget."""
    sight, era = layer(table, Sight, scene), layer(table, Paint, scene).era
    if (sight.era, sight.width) == (era, scene.width):
        return sight
    explored, forgotten = sight.explored, sight.forgotten
    if sight.width not in (0, scene.width):
        explored, forgotten = (areas.scaled(area, scene.width / sight.width) for area in (explored, forgotten))
    if era > sight.era:
        explored, forgotten = "", explored
    elif era < sight.era:
        explored, forgotten = _with(explored, forgotten), ""
    return replace(sight, explored=explored, forgotten=forgotten, era=era, width=scene.width, added="")


def _in_view(table: Table, scene: Scene, eyes: list[Point]) -> Area:
    if not eyes:
        return ""
    barriers = wall_geometry(table, scene)
    ground = _united(tuple(_placed(barriers, eye) for eye in eyes))
    if scene.dark:
        ground = _lit(ground, _united(_glows(table, scene, barriers, ground)))
    return _finished(ground)


def _placed(barriers: WallGeometry, point: Point, reach: float = math.inf) -> Placed:
    return int(point[0]), int(point[1]), barriers.view(point, reach)


def _glows(table: Table, scene: Scene, barriers: WallGeometry, in_line: Ground) -> tuple[Placed, ...]:
    """What each light reaches, of those near enough to matter."""
    lamps = [(light.x, light.y, light.radius) for light in layer(table, DoorsAndLights, scene).lights.values()]
    for token in tokens_on(table, scene):
        own = arms_length(scene, token.size) if is_in_party(table, token) else 0
        if (reach := max(own, token.light * scene.cell)) and not is_hidden(table, token):
            lamps.append((token.x, token.y, reach))
    # A copy, since the caches may have given this one to another thread as well.
    shapely.prepare(in_line := copy(in_line))
    near = (lamp for lamp in lamps if in_line.dwithin(shapely.Point(lamp[:2]), lamp[2]))
    glows = (_placed(barriers, grid.on_scene(scene, (x, y)), reach) for x, y, reach in near)
    return tuple(glow for glow in glows if in_line.intersects(glow[2]))


@lru_cache(maxsize=1_024)
def _united(views: tuple[Placed, ...]) -> Ground:
    """By fixed halves of the map, so that when one view changes the unions elsewhere are found here."""
    if len(views) < 2:
        return views[0][2] if views else NOWHERE
    across = max(x ^ views[0][0] for x, _, _ in views).bit_length()
    down = max(y ^ views[0][1] for _, y, _ in views).bit_length()
    if not (across or down):
        return shapely.union_all([ground for _, _, ground in views])
    halves: tuple[list[Placed], list[Placed]] = [], []
    for view in views:
        halves[(view[0] >> across - 1 if across > down else view[1] >> down - 1) & 1].append(view)
    return _united(tuple(halves[0])) | _united(tuple(halves[1]))


@lru_cache(maxsize=32)
def _lit(ground: Ground, light: Ground) -> Ground:
    return ground & light


@lru_cache(maxsize=32)
def _finished(ground: Ground) -> Area:
    return areas.pack(areas.simplified(ground))


@lru_cache(maxsize=32)
def _with(area: Area, other: Area) -> Area:
    return (
        areas.pack(areas.simplified(areas.prepared(area) | areas.prepared(other))) if area and other else area or other
    )


@lru_cache(maxsize=32)
def _less(area: Area, other: Area) -> Area:
    return areas.pack(areas.simplified(areas.prepared(area) - areas.prepared(other))) if area and other else area


def _steady(old: Area, new: Area) -> Area:
    return old if old == new or areas.stamp(old) == areas.stamp(new) else new


def _explored(explored: Area, seen: Area, eyes: list[Point]) -> Area:
    grown = _with(explored, seen)
    ground = areas.prepared(grown)
    if ground.area - areas.prepared(explored).area < _WORTH_KEEPING:
        return explored
    if areas.corners(ground) <= MAX_EXPLORED_CORNERS:
        return grown
    # Well below the limit, so that the next steps do not each pay for this.
    distances = shapely.distance(shapely.multipoints(eyes), shapely.points(shapely.get_coordinates(ground)))
    reach = float(np.sort(distances)[MAX_EXPLORED_CORNERS * 3 // 4])
    near = shapely.multipoints(eyes).buffer(reach, quad_segs=4) | areas.prepared(seen)
    return areas.pack(areas.simplified(ground & near))
