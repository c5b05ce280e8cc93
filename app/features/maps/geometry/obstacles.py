"""A set of line segments: what can be seen from a point among them, and which lines they block."""

import math
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import pairwise
from threading import Lock
from typing import Self

import numpy as np
import shapely
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from app.features.maps.geometry.areas import Geometry, corners, crossings, simplified
from app.features.maps.geometry.raycasting import Floats, seen_from, shadows_in
from app.features.maps.limits import MAX_SHADOWS
from app.features.maps.model import Point

Flags = NDArray[np.bool_]
# In pixels. A token any nearer to a wall could see both sides of it.
CLEARANCE = 0.5
_FIRST_BATCH = 128
_CACHED_CORNERS = 1_000_000


@dataclass(frozen=True, slots=True)
class Obstacles:
    """Make one with `of`. Two are equal if they have the same segments on a scene of the same size."""

    size: tuple[int, int]
    digest: bytes
    rows: Floats = field(compare=False)
    """x1, y1, x2, y2 for each segment."""
    lines: np.ndarray = field(compare=False)
    """The same segments as shapely's lines."""
    low: Floats = field(compare=False)
    high: Floats = field(compare=False)
    """With `low`, the opposite corners of each segment's bounding box."""

    @classmethod
    def of(cls, size: tuple[int, int], rows: Floats, lines: np.ndarray) -> Self:
        starts, ends = rows[:, :2], rows[:, 2:]
        return cls(
            size, blake2b(rows.tobytes()).digest(), rows, lines, np.minimum(starts, ends), np.maximum(starts, ends)
        )

    # The key has only the digest, so that the cache does not keep every past version of the segments in memory.
    @cached(
        LRUCache(_CACHED_CORNERS, lambda view: corners(view) + 100),
        key=lambda self, point, reach=math.inf: (self.size, self.digest, point, reach),
        lock=Lock(),
    )
    def view(self, point: Point, reach: float = math.inf) -> Geometry:
        """The ground that is in a straight line from a point, and within reach of it."""
        near = self._box_distances(point) < reach
        # By leaving out what is beyond its reach, a light's view stays cached when a door opens elsewhere.
        return self._cast(point, reach) if near.all() else self._only(near).view(point, reach)

    def _cast(self, point: Point, reach: float, shortened: bool = False) -> Geometry:
        """The nearest segments hide most of the others, so they are tried first and the rest are culled.

        A view with more than MAX_SHADOWS edges of shadow is cast again, `shortened` to the reach that has that many.
        """
        width, height = self.size
        rim = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
        edges: list[tuple[float, ...]] = [(*start, *end) for start, end in pairwise(rim)]
        if reach < math.inf:
            edges += [(*start, *end) for start, end in pairwise(shapely.Point(point).buffer(reach, 8).exterior.coords)]
        away = self._box_distances(point)
        waiting = np.argsort(away, kind="stable")[: np.count_nonzero(away < reach)]
        used, batch = waiting[:0], _FIRST_BATCH
        while True:
            used, waiting = np.append(used, waiting[:batch]), waiting[batch:]
            ground = seen_from(point, np.concatenate([edges, self.rows[used]]))
            shapely.prepare(ground)
            shadows, settled = shadows_in(ground, point), away[waiting[0]] if len(waiting) else math.inf
            if not shortened and len(shadows) > MAX_SHADOWS and shadows[MAX_SHADOWS] < settled:
                return self._cast(point, shadows[MAX_SHADOWS], shortened=True)
            waiting = waiting[shapely.intersects(ground, self.lines[waiting])]
            if not len(waiting) and (shortened or len(shadows) <= MAX_SHADOWS):
                return simplified(ground)
            batch *= 4

    def blocks_each(self, legs: Floats) -> Flags:
        """Whether each row of x1, y1, x2, y2 meets a segment. A token that stands on a wall can step off it."""
        return np.asarray(crossings(legs, self.rows[self._near(legs.reshape(-1, 2))]).any(axis=1))

    def blocks(self, start: Point, end: Point) -> bool:
        return bool(self.blocks_each(np.array([(*start, *end)]))[0])

    def touches_each(self, points: Floats) -> Flags:
        """Whether a token at each row of x, y would be on a segment."""
        return np.asarray((distances(points, self.rows[self._near(points)]) <= CLEARANCE).any(axis=1))

    def touches(self, point: Point) -> bool:
        return bool(self.touches_each(np.array([point]))[0])

    def apart_from(self, point: Point) -> Self:
        """The segments that do not run through a point, to the tenth of a pixel that positions are kept to."""
        return self._only(distances(np.array([point]), self.rows)[0] > 0.1)

    def _only(self, which: Flags) -> Self:
        return self.of(self.size, self.rows[which], self.lines[which])

    def _box_distances(self, point: Point) -> Floats:
        return np.asarray(np.hypot(*(np.clip(point, self.low, self.high) - point).T))

    def _near(self, points: Floats) -> Flags:
        """Which segments reach the box around these points."""
        low, high = points.min(axis=0, initial=np.inf) - CLEARANCE, points.max(axis=0, initial=-np.inf) + CLEARANCE
        (left, top), (right, bottom) = self.low.T, self.high.T
        return np.asarray((left <= high[0]) & (right >= low[0]) & (top <= high[1]) & (bottom >= low[1]))


def distances(points: Floats, rows: Floats) -> Floats:
    """The distance from each point to each segment."""
    along, offsets = rows[:, 2:] - rows[:, :2], points[:, None] - rows[:, :2]
    shares = ((offsets * along).sum(axis=2) / (along**2).sum(axis=1).clip(1e-9)).clip(0, 1)
    return np.asarray(np.linalg.norm(offsets - shares[:, :, None] * along, axis=2))
