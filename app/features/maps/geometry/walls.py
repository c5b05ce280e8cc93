"""A scene's walls, doors and windows as obstacles to sight and to tokens."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from threading import Lock
from typing import NamedTuple

import numpy as np
import shapely
from cachetools import LRUCache, cached

from app.engine import Table, slow_work
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.raycasting import Floats
from app.features.maps.limits import MANY_WALLS, MAX_WALLS_IN_ALL
from app.features.maps.model import DoorsAndLights, DoorState, Point, Scene, Segment, Walls

# In pixels. Exported walls stop a pixel or two short of each other, and sight would shine through the crack.
OVERHANG = 2.0
# In pixels. A doorway that is centred on a grid line has its posts in line with the centres of cells, so the posts are
# cut back by this much to let a token see straight through.
_POST_SETBACK = 1.0


class WallGeometry(NamedTuple):
    opaque: Obstacles
    """What stops sight, light and missiles."""
    solid: Obstacles
    """What stops tokens and melee."""
    solid_as_seen: Obstacles
    """`solid` with the posts of open doors cut back, so that a token can follow any line that it sees along."""


class _BareWalls(NamedTuple):
    """The walls without the doors, which change far more often. `rows` and `lines` have their overhang."""

    ends: Floats
    rows: Floats
    lines: np.ndarray


def wall_geometry(table: Table, scene: Scene, flipped: Collection[str] = ()) -> WallGeometry:
    """The doors whose ids are in `flipped` count as closed if they are open, and as open if they are not."""
    walls = Walls.of(table, scene).segments
    doors = tuple(
        (door.points, ("closed" if door.state == "open" else "open") if key in flipped else door.state)
        for key, door in DoorsAndLights.of(table, scene).doors.items()
    )
    # Even if the geometry is cached, since every use of it takes time for each wall.
    if len(walls) + len(doors) > MANY_WALLS:
        slow_work()
    return _geometry((scene.width, scene.height), tuple(walls.values()), doors)


# Both caches are measured in walls.
@cached(LRUCache(MAX_WALLS_IN_ALL, lambda geometry: len(geometry.solid.rows) + 100), lock=Lock())
def _geometry(
    size: tuple[int, int], segments: tuple[Segment, ...], doors: tuple[tuple[Segment, DoorState], ...]
) -> WallGeometry:
    walls = _bare_walls(segments)
    closed, windows, opened = (
        [points for points, state in doors if state in states]
        for states in (("closed", "locked"), ("window",), ("open",))
    )

    def obstacles(shut: list[Segment], openings: list[Segment]) -> Obstacles:
        door_rows = _with_overhang(shut, Counter())
        rows, lines = _cut_back(walls, openings, door_rows)
        return Obstacles.of(size, np.concatenate([rows, door_rows]), np.concatenate([lines, _lines(door_rows)]))

    opaque = obstacles(closed, opened + windows)
    return WallGeometry(
        opaque, obstacles(closed + windows, []), obstacles(closed + windows, opened) if windows else opaque
    )


@cached(LRUCache(MAX_WALLS_IN_ALL, lambda walls: len(walls.rows) + 100), lock=Lock())
def _bare_walls(segments: tuple[Segment, ...]) -> _BareWalls:
    walls = _distinct(segments)
    rows = _with_overhang(walls, Counter(end for wall in walls for end in (wall[:2], wall[2:])))
    return _BareWalls(np.array(walls, float).reshape(-1, 2), rows, _lines(rows))


def _cut_back(walls: _BareWalls, openings: list[Segment], shut: Floats) -> tuple[Floats, np.ndarray]:
    """The walls' rows and lines, with each wall shortened where it ends at an opening and at nothing else."""
    if not openings:
        return walls.rows, walls.lines
    points = shapely.points(posts := np.array(openings, float).reshape(-1, 2))
    at, near = shapely.STRtree(walls.lines).query(points, "dwithin", distance=OVERHANG)
    alone = np.bincount(at, minlength=len(posts)) == 1
    alone[shapely.STRtree(_lines(shut)).query(points, "dwithin", distance=OVERHANG)[0]] = False
    rows, lines = walls.rows.copy(), walls.lines.copy()
    for post, wall in zip(posts[at[alone[at]]], near[alone[at]], strict=True):
        for side in (0, 1):
            end, other = walls.ends[2 * wall + side], walls.ends[2 * wall + 1 - side]
            if math.dist(post, end) <= OVERHANG and (length := math.dist(end, other)) > 2 * OVERHANG:
                rows[wall, 2 * side : 2 * side + 2] = end + (other - end) * _POST_SETBACK / length
    lines[near] = _lines(rows[near])
    return rows, lines


def _distinct(segments: Sequence[Segment]) -> list[Segment]:
    """The segments that have a length, without repeats."""
    return [segment for segment in dict.fromkeys(segments) if segment[:2] != segment[2:]]


def _lines(rows: Floats) -> np.ndarray:
    return np.asarray(shapely.linestrings(rows.reshape(-1, 2, 2)))


def _with_overhang(segments: Sequence[Segment], ends: Counter[Point]) -> Floats:
    """The segments as rows, each lengthened at any end that no other wall shares."""
    listed = _distinct(segments)
    rows = np.array(listed, float).reshape(-1, 4)
    loose = np.array([(ends[s[:2]] < 2, ends[s[2:]] < 2) for s in listed], bool).reshape(-1, 2)
    along = rows[:, 2:] - rows[:, :2]
    along *= OVERHANG / np.hypot(*along.T)[:, None]
    rows += np.hstack([-along * loose[:, :1], along * loose[:, 1:]])
    return rows
