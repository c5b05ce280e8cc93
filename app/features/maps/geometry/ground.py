"""A large area kept in square sectors, so that a change or a question costs only what is near it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, floor

import numpy as np
import shapely
from numpy.typing import ArrayLike

from app.features.maps.geometry import areas
from app.features.maps.geometry.areas import Geometry
from app.features.maps.geometry.caching import cached_by_length
from app.features.maps.model import Area, Point, Scene

Sector = tuple[int, int]
"""A column and a row."""
Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

# Stored ground is cut by these figures, so they cannot change. A multiple of 512 keeps every pixel of every tile whole.
_SIDE, _MOST_COLUMNS = 1024, 16
# In pixels. Each part reaches this far into its neighbours, since simplifying it could open a crack between them.
_OVERLAP = 2


@dataclass(frozen=True)
class Sectors:
    """The sectors of a scene of this size."""

    width: int
    height: int

    @staticmethod
    def of(scene: Scene) -> "Sectors":
        return _sectors(scene.width, scene.height)

    @cached_property
    def side(self) -> int:
        return _SIDE * ceil(self.width / _SIDE / _MOST_COLUMNS)

    @cached_property
    def all(self) -> list[Sector]:
        return self.under(0, 0, self.width, self.height)

    @cached_property
    def frames(self) -> np.ndarray:
        """The sectors as shapely's boxes, with their overlap, in the order of `all`."""
        return np.asarray(
            shapely.box(*(np.array([self.box(each) for each in self.all]) + np.repeat([-1, 1], 2) * _OVERLAP).T)
        )

    def at(self, x: float, y: float) -> Sector:
        """The sector of a point, or the nearest."""
        return floor(min(max(x, 0), self.width - 1) / self.side), floor(min(max(y, 0), self.height - 1) / self.side)

    def under(self, left: float, top: float, right: float, bottom: float) -> list[Sector]:
        first, last = self.at(left, top), self.at(right, bottom)
        return [(column, row) for row in range(first[1], last[1] + 1) for column in range(first[0], last[0] + 1)]

    def box(self, sector: Sector) -> Box:
        left, top = sector[0] * self.side, sector[1] * self.side
        return left, top, min(left + self.side, self.width), min(top + self.side, self.height)

    def index(self, sector: Sector) -> int:
        return sector[1] * ceil(self.width / self.side) + sector[0]


_sectors = lru_cache(maxsize=64)(Sectors)


@dataclass(frozen=True, slots=True)
class Ground:
    sectors: Sectors
    parts: tuple[Area, ...]
    """In the order of `sectors.all`."""

    @staticmethod
    def of(scene: Scene, area: Area) -> "Ground":
        return _cut(Sectors.of(scene), area)

    def __bool__(self) -> bool:
        return any(self.parts)

    def part(self, sector: Sector) -> Area:
        return self.parts[self.sectors.index(sector)]

    def around(self, points: ArrayLike) -> Area:
        """An area that is the same as this ground in the box around some points, and a pixel beyond it."""
        rows = np.reshape(points, (-1, 2))
        if not len(rows):
            return ""
        (left, top), (right, bottom) = rows.min(axis=0).tolist(), rows.max(axis=0).tolist()
        return areas.joined(tuple(filter(None, map(self.part, self.sectors.under(left, top, right, bottom)))))

    def whole(self) -> Area:
        """This takes time for every corner of the ground. Use `around` where that will do."""
        return areas.joined(tuple(filter(None, self.parts)))

    def contains(self, point: Point) -> bool:
        return areas.contains(self.part(self.sectors.at(*point)), point)

    def contains_each(self, points: Sequence[Point], margin: float = 0) -> list[bool]:
        """Whether each point is on the ground, or within `margin` of it, which can be a pixel at most."""
        return [areas.contains_each(self.part(self.sectors.at(*point)), [point], margin)[0] for point in points]

    def share(self) -> float:
        """How much of the scene it is, from 0 to 1."""
        sectors = self.sectors
        sizes = (_size_within(part, sectors.box(sector)) for sector, part in zip(sectors.all, self.parts, strict=True))
        return sum(sizes) / (sectors.width * sectors.height)

    def differing(self, other: "Ground | None") -> list[Sector]:
        """The sectors in which another ground is not the same."""
        if other is None or other.sectors != self.sectors:
            return self.sectors.all
        return [sector for sector, a, b in zip(self.sectors.all, self.parts, other.parts, strict=True) if a != b]

    def __or__(self, other: "Ground") -> "Ground":
        return self._each(areas.union, other)

    def __sub__(self, other: "Ground") -> "Ground":
        return self._each(areas.difference, other)

    def _each(self, operation: Callable[[Area, Area], Area], other: "Ground") -> "Ground":
        return Ground(self.sectors, tuple(map(operation, self.parts, other.parts))) if other else self

    def with_parts(self, parts: Iterable[tuple[Sector, Area]]) -> "Ground":
        new = dict(parts)
        return Ground(self.sectors, tuple(map(new.get, self.sectors.all, self.parts)))

    def grown_by(self, area: Area, least: float) -> "Ground":
        """This ground with an area added, in each sector that gains at least `least` square pixels by it."""
        which, pieces = _pieces(self.sectors, area)
        parts = np.array([areas.prepared(self.parts[index]) for index in which], object)
        areas.slow_if_long(area, *(self.parts[index] for index in which))
        gains = areas.sizes(np.asarray(shapely.difference(pieces, parts))) >= least
        which, parts, pieces = which[gains], parts[gains], pieces[gains]
        grown = areas.simplified_each(shapely.union(parts, pieces))
        return self.with_parts(zip((self.sectors.all[index] for index in which), map(areas.pack, grown), strict=True))


def _pieces(sectors: Sectors, area: Area) -> tuple[np.ndarray, np.ndarray]:
    """The indices of the sectors that an area reaches, and its piece in each."""
    areas.slow_if_long(area)
    ground: Geometry = areas.prepared(area)
    which = np.flatnonzero(shapely.intersects(ground, sectors.frames))
    return which, np.asarray(shapely.intersection(ground, sectors.frames[which]))


@cached_by_length
def _cut(sectors: Sectors, area: Area) -> Ground:
    which, pieces = _pieces(sectors, area)
    parts = zip((sectors.all[index] for index in which), map(areas.pack, areas.simplified_each(pieces)), strict=True)
    return Ground(sectors, ("",) * len(sectors.all)).with_parts(parts)


@cached_by_length
def _size_within(area: Area, box: Box) -> float:
    return float(shapely.intersection(areas.prepared(area), shapely.box(*box)).area)
