"""A scene's walls, closed doors and windows: what they hide, and what they stop."""

import math
from collections import Counter, OrderedDict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from app.table.maps.areas import Ground, crossings
from app.table.maps.finding import layer
from app.table.maps.limits import MAX_SHADOWS
from app.table.maps.rays import Numbers, seen_from, shadows_in
from app.table.maps.records import Fittings, Point, Scene, Segment, Walls
from app.table.state import Table

# Exported walls stop a pixel or two short of each other, and sight would shine through the crack.
OVERHANG = 2.0
_FIRST_BATCH, _VIEWS_KEPT, _SCENES_KEPT = 48, 1_024, 32


class Barriers:
    def __init__(
        self, size: tuple[int, int], walls: "_Masonry", doors: frozenset[Segment], windows: frozenset[Segment]
    ) -> None:
        self.size, self.walls, self.doors, self.windows = size, walls, doors, windows
        self._panes = _lengthened(windows, Counter())
        self.views: OrderedDict[tuple[Point, float], Ground] = OrderedDict()
        self._rows = np.concatenate([walls.rows, _lengthened(doors, Counter())])
        self._boxes = np.hstack([np.minimum(*np.hsplit(self._rows, 2)), np.maximum(*np.hsplit(self._rows, 2))])
        self._lines = np.concatenate([walls.lines, _lines(self._rows[len(walls.rows) :])])

    def inherit(self, old: "Barriers") -> None:
        """Keep each view that no changed wall or door comes near."""
        changed = self.doors ^ old.doors
        if self.walls is not old.walls:
            changed |= self.walls.segments ^ old.walls.segments
        if self.size == old.size and old.views and len(changed) < 200:
            lines = _lines(np.reshape(list(changed), (-1, 4)))
            # A command in a thread may be adding to them.
            views = old.views.copy()
            near = shapely.STRtree(lines).query(list(views.values()), "dwithin", distance=2 * OVERHANG)[0]
            stale = set(near.tolist())
            self.views.update(view for index, view in enumerate(views.items()) if index not in stale)

    def view(self, point: Point, reach: float = math.inf) -> Ground:
        """All in a straight line from a point of the scene, and within reach of it."""
        key = point, reach
        if key not in self.views:
            self.views[key] = self._look(point, reach)
            if len(self.views) > _VIEWS_KEPT:
                self.views.popitem(last=False)
        self.views.move_to_end(key)
        return self.views[key]

    def _look(self, point: Point, reach: float, thicket: bool = False) -> Ground:
        """The nearest barriers hide most of the others, so those are tried first and the rest culled.

        Among very many small ones, sight ends early. Its outline would be a star of thousands of rays.
        """
        (x, y), (width, height), boxes = point, self.size, self._boxes
        rim = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
        edges: list[tuple[float, ...]] = [(*start, *end) for start, end in pairwise(rim)]
        if reach < math.inf:
            edges += [(*start, *end) for start, end in pairwise(shapely.Point(point).buffer(reach, 8).exterior.coords)]
        away = np.hypot(np.clip(x, boxes[:, 0], boxes[:, 2]) - x, np.clip(y, boxes[:, 1], boxes[:, 3]) - y)
        waiting = np.argsort(away, kind="stable")[: np.count_nonzero(away < reach)]
        used, batch = waiting[:0], _FIRST_BATCH
        while True:
            used, waiting = np.append(used, waiting[:batch]), waiting[batch:]
            ground = seen_from(point, np.concatenate([edges, self._rows[used]]))
            shapely.prepare(ground)
            shadows, settled = shadows_in(ground, point), away[waiting[0]] if len(waiting) else math.inf
            if not thicket and len(shadows) > MAX_SHADOWS and shadows[MAX_SHADOWS] < settled:
                return self._look(point, shadows[MAX_SHADOWS], thicket=True)
            waiting = waiting[shapely.intersects(ground, self._lines[waiting])]
            if not len(waiting) and (thicket or len(shadows) <= MAX_SHADOWS):
                # Threads share it from here on.
                shapely.destroy_prepared(ground)
                return ground
            batch *= 4

    def stop(self, start: Point, ends: Sequence[Point]) -> list[bool]:
        """For the line to each end. A token that stands on a wall can step off it."""
        paths = np.array([(*start, *end) for end in ends])
        low, high = paths.reshape(-1, 2).min(axis=0), paths.reshape(-1, 2).max(axis=0)
        near = ((self._boxes[:, :2] <= high) & (self._boxes[:, 2:] >= low)).all(axis=1)
        return [bool(row.any()) for row in crossings(paths, np.concatenate([self._rows[near], self._panes]))]

    def crowd(self, point: Point) -> bool:
        """Whether a token here would be so nearly on a wall that it could see both sides."""
        near = (self._boxes[:, :2] <= np.add(point, 1)) & (self._boxes[:, 2:] >= np.subtract(point, 1))
        return bool(shapely.dwithin(shapely.Point(point), self._lines[near.all(axis=1)], 0.5).any())


class _Masonry:
    """The walls alone, which change far less often than the doors."""

    def __init__(self, walls: Walls) -> None:
        self.segments = frozenset(walls.segments.values())
        ends = Counter(end for segment in self.segments for end in (segment[:2], segment[2:]))
        self.rows = _lengthened(self.segments, ends)
        self.lines = _lines(self.rows)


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
def _latest(scene_id: str) -> list[Barriers]:
    """Only a cache: what is in it is compared with the table before it is used."""
    return []


def barriers_of(table: Table, scene: Scene) -> Barriers:
    walls, size, latest = layer(table, Walls, scene), (scene.width, scene.height), _latest(scene.id)
    if "masonry" not in walls.memo:
        walls.memo["masonry"] = _Masonry(walls)
    fitted = layer(table, Fittings, scene).doors.values()
    doors = frozenset(door.points for door in fitted if door.state in ("closed", "locked"))
    now = size, walls.memo["masonry"], doors, frozenset(door.points for door in fitted if door.state == "window")
    if not latest or (latest[0].size, latest[0].walls, latest[0].doors, latest[0].windows) != now:
        barriers = Barriers(*now)
        for old in latest:
            barriers.inherit(old)
        latest[:] = [barriers]
    return latest[0]
