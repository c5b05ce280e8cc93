"""A scene's walls, doors and windows: what they hide, and what they stop."""

import math
from collections import Counter, OrderedDict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from app.engine import Table
from app.features.maps.geometry.areas import Ground
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.raycasting import Numbers
from app.features.maps.model import DoorsAndLights, Point, Scene, Segment, Walls, layer

# In pixels. Exported walls stop a pixel or two short of each other, and sight would shine through the crack.
OVERHANG = 2.0
# In pixels. A doorway that is centred on a grid line has its posts in line with the centres of cells, so the posts are
# cut back by this much to let a token see straight through.
_POST_SETBACK = 1.0
_VIEWS_KEPT, _SCENES_KEPT = 1_024, 32


class _BareWalls:
    """The walls alone, which change far less often than the doors."""

    def __init__(self, walls: Walls) -> None:
        self.segments = frozenset(segment for segment in walls.segments.values() if segment[:2] != segment[2:])
        self.ends = np.array(list(self.segments), float).reshape(-1, 2)
        self.rows = _lengthened(self.segments, Counter(end for s in self.segments for end in (s[:2], s[2:])))
        self.lines = _lines(self.rows)

    @cached_property
    def _index(self) -> shapely.STRtree:
        return shapely.STRtree(self.lines)

    def opened(self, openings: Iterable[Segment], shut: Numbers) -> tuple[Numbers, np.ndarray]:
        """The rows and lines, with each wall cut back where it ends at an opening and at nothing else."""
        posts = np.array(list(openings), float).reshape(-1, 2)
        if not len(posts):
            return self.rows, self.lines
        at, walls = self._index.query(points := shapely.points(posts), "dwithin", distance=OVERHANG)
        alone = np.bincount(at, minlength=len(posts)) == 1
        alone[shapely.STRtree(_lines(shut)).query(points, "dwithin", distance=OVERHANG)[0]] = False
        rows, lines = self.rows.copy(), self.lines.copy()
        for post, wall in zip(posts[at[alone[at]]], walls[alone[at]], strict=True):
            for side in (0, 1):
                end, other = self.ends[2 * wall + side], self.ends[2 * wall + 1 - side]
                if math.dist(post, end) <= OVERHANG and (length := math.dist(end, other)) > 2 * OVERHANG:
                    rows[wall, 2 * side : 2 * side + 2] = end + (other - end) * _POST_SETBACK / length
        lines[walls] = _lines(rows[walls])
        return rows, lines


class _Layout(NamedTuple):
    size: tuple[int, int]
    walls: _BareWalls
    shut: frozenset[Segment]
    windows: frozenset[Segment]
    openings: frozenset[Segment]
    """Open doors, and windows."""


class WallGeometry:
    def __init__(self, layout: _Layout) -> None:
        self.layout = layout
        self.views: OrderedDict[tuple[Point, float], Ground] = OrderedDict()

    @cached_property
    def opaque(self) -> Obstacles:
        """What stops sight, light and missiles."""
        shut = _lengthened(self.layout.shut, Counter())
        return self._obstacles(*self.layout.walls.opened(self.layout.openings, shut), shut)

    @cached_property
    def solid(self) -> Obstacles:
        """What stops tokens and melee."""
        walls = self.layout.walls
        return self._obstacles(walls.rows, walls.lines, _lengthened(self.layout.shut | self.layout.windows, Counter()))

    @cached_property
    def solid_as_seen(self) -> Obstacles:
        """The same with the posts of open doors cut back, so that a token can follow any line that it sees along."""
        shut = _lengthened(self.layout.shut | self.layout.windows, Counter())
        return self._obstacles(*self.layout.walls.opened(self.layout.openings - self.layout.windows, shut), shut)

    def _obstacles(self, rows: Numbers, lines: np.ndarray, doors: Numbers) -> Obstacles:
        return Obstacles(self.layout.size, np.concatenate([rows, doors]), np.concatenate([lines, _lines(doors)]))

    def inherit(self, old: "WallGeometry") -> None:
        """Keep each view that no changed wall or door comes near."""
        now, was = self.layout, old.layout
        changed = (now.shut ^ was.shut) | (now.openings ^ was.openings)
        if now.walls is not was.walls:
            changed |= now.walls.segments ^ was.walls.segments
        if now.size == was.size and old.views and len(changed) < 200:
            lines = _lines(np.reshape(list(changed), (-1, 4)))
            # A command in a thread may be adding to them.
            views = old.views.copy()
            near = shapely.STRtree(lines).query(list(views.values()), "dwithin", distance=4 * OVERHANG)[0]
            stale = set(near.tolist())
            self.views.update(view for index, view in enumerate(views.items()) if index not in stale)

    def view(self, point: Point, reach: float = math.inf) -> Ground:
        """All that can be seen from a point of the scene, within reach of it."""
        key = point, reach
        if key not in self.views:
            self.views[key] = self.opaque.view(point, reach)
            if len(self.views) > _VIEWS_KEPT:
                self.views.popitem(last=False)
        self.views.move_to_end(key)
        return self.views[key]


def _lines(rows: Numbers) -> np.ndarray:
    return np.asarray(shapely.linestrings(rows.reshape(-1, 2, 2)))


def _lengthened(segments: Iterable[Segment], ends: Counter[Point]) -> Numbers:
    """At each end that no other wall shares."""
    listed = [segment for segment in segments if segment[:2] != segment[2:]]
    rows = np.array(listed, float).reshape(-1, 4)
    loose = np.array([(ends[s[:2]] < 2, ends[s[2:]] < 2) for s in listed], bool).reshape(-1, 2)
    along = rows[:, 2:] - rows[:, :2]
    along *= OVERHANG / np.hypot(*along.T)[:, None]
    rows += np.hstack([-along * loose[:, :1], along * loose[:, 1:]])
    return rows


@lru_cache(maxsize=_SCENES_KEPT)
def _latest(scene_id: str, as_it_is: bool) -> list[WallGeometry]:
    """Only a cache: what is in it is compared with the table before it is used."""
    return []


def wall_geometry(table: Table, scene: Scene, flipped: Collection[str] = ()) -> WallGeometry:
    """With the `flipped` doors closed if they are open, and open if they are not."""
    walls, latest = layer(table, Walls, scene), _latest(scene.id, not flipped)
    if "geometry" not in walls.memo:
        walls.memo["geometry"] = _BareWalls(walls)
    doors = [
        replace(door, state="closed" if door.state == "open" else "open") if key in flipped else door
        for key, door in layer(table, DoorsAndLights, scene).doors.items()
    ]
    shut, windows, openings = (
        frozenset(door.points for door in doors if door.state in states)
        for states in (("closed", "locked"), ("window",), ("open", "window"))
    )
    layout = _Layout((scene.width, scene.height), walls.memo["geometry"], shut, windows, openings)
    found = next(iter(latest), None)
    if found is None or found.layout != layout:
        old, found = found, WallGeometry(layout)
        if old:
            found.inherit(old)
        latest[:] = [found]
    return found
