"""A set of segments: what can be seen from a point among them, and which lines they stop."""

import math
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from app.features.maps.geometry.areas import Ground, crossings
from app.features.maps.geometry.raycasting import Numbers, seen_from, shadows_in
from app.features.maps.limits import MAX_SHADOWS
from app.features.maps.model import Point

Flags = NDArray[np.bool_]
# In pixels. A token any nearer to a wall could see both sides of it.
CLEARANCE = 0.5
_FIRST_BATCH = 48


class Obstacles:
    """`rows` has x1, y1, x2, y2 for each segment, and `lines` the same as geometry."""

    def __init__(self, size: tuple[int, int], rows: Numbers, lines: np.ndarray) -> None:
        self._size, self._rows, self._lines = size, rows, lines
        self._low, self._high = np.minimum(rows[:, :2], rows[:, 2:]), np.maximum(rows[:, :2], rows[:, 2:])

    def view(self, point: Point, reach: float = math.inf, shortened: bool = False) -> Ground:
        """All in a straight line from a point, and within reach of it.

        The nearest segments hide most of the others, so those are tried first and the rest culled. The view is
        `shortened` if it would have more than MAX_SHADOWS edges of shadow.
        """
        width, height = self._size
        rim = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
        edges: list[tuple[float, ...]] = [(*start, *end) for start, end in pairwise(rim)]
        if reach < math.inf:
            edges += [(*start, *end) for start, end in pairwise(shapely.Point(point).buffer(reach, 8).exterior.coords)]
        away = np.hypot(*(np.clip(point, self._low, self._high) - point).T)
        waiting = np.argsort(away, kind="stable")[: np.count_nonzero(away < reach)]
        used, batch = waiting[:0], _FIRST_BATCH
        while True:
            used, waiting = np.append(used, waiting[:batch]), waiting[batch:]
            ground = seen_from(point, np.concatenate([edges, self._rows[used]]))
            shapely.prepare(ground)
            shadows, settled = shadows_in(ground, point), away[waiting[0]] if len(waiting) else math.inf
            if not shortened and len(shadows) > MAX_SHADOWS and shadows[MAX_SHADOWS] < settled:
                return self.view(point, shadows[MAX_SHADOWS], shortened=True)
            waiting = waiting[shapely.intersects(ground, self._lines[waiting])]
            if not len(waiting) and (shortened or len(shadows) <= MAX_SHADOWS):
                # A prepared geometry is not safe to share between threads.
                shapely.destroy_prepared(ground)
                return ground
            batch *= 4

    def stop(self, legs: Numbers) -> Flags:
        """For each row of x1, y1, x2, y2. A token that stands on a wall can step off it."""
        return np.asarray(crossings(legs, self._rows[self._near(legs.reshape(-1, 2))]).any(axis=1))

    def between(self, start: Point, end: Point) -> bool:
        return bool(self.stop(np.array([(*start, *end)]))[0])

    def touch(self, points: Numbers) -> Flags:
        """For each row of x, y: whether a token there would be on a segment."""
        return np.asarray((distances(points, self._rows[self._near(points)]) <= CLEARANCE).any(axis=1))

    def under(self, point: Point) -> bool:
        return bool(self.touch(np.array([point]))[0])

    def apart_from(self, point: Point) -> "Obstacles":
        """Without the segments that run through a point, as nearly as positions are kept."""
        apart = distances(np.array([point]), self._rows)[0] > 0.1
        return Obstacles(self._size, self._rows[apart], self._lines[apart])

    def _near(self, points: Numbers) -> Flags:
        """The segments that reach the box around these points."""
        low, high = points.min(axis=0, initial=np.inf) - CLEARANCE, points.max(axis=0, initial=-np.inf) + CLEARANCE
        (left, top), (right, bottom) = self._low.T, self._high.T
        return np.asarray((left <= high[0]) & (right >= low[0]) & (top <= high[1]) & (bottom >= low[1]))


def distances(points: Numbers, rows: Numbers) -> Numbers:
    """From each point to each segment."""
    along, offsets = rows[:, 2:] - rows[:, :2], points[:, None] - rows[:, :2]
    shares = ((offsets * along).sum(axis=2) / (along**2).sum(axis=1).clip(1e-9)).clip(0, 1)
    return np.asarray(np.linalg.norm(offsets - shares[:, :, None] * along, axis=2))
