"""The cheapest path for a token between two places, from cell to cell."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from app.engine import slow_work
from app.features.maps.geometry import grid
from app.features.maps.geometry.grid import Cell
from app.features.maps.geometry.obstacles import distances
from app.features.maps.model import Point
from app.features.maps.movement.terrain import Terrain

# In cells. A place that is seen only through a narrow gap is walked to in a straight line from at most this far.
GLIMPSE = 12
# In cells. A search that has grown to this size checks that the end is not shut in, before it tries the whole map.
_POCKET = 250
# A search that has tried this many cells leaves the event loop.
_QUICK_CELLS = 30
# In cells. A straight line keeps this clear of a blocker, or it could slip by one who fills a doorway.
_MARGIN = 0.25
# Enough to choose the straighter of two paths that cost the same, and too little to add up to a cell.
_TIE_BREAK = 2**-16


class Path(NamedTuple):
    """Lengths are in cells, and `cost` counts hindering ground double."""

    points: Sequence[Point]
    length: float
    cost: float
    searched: int = 0
    """How many cells were tried in finding it."""


class Blocker(NamedTuple):
    """A token that the mover must go round. `radius` is in cells."""

    centre: Point
    radius: float


class _Arrival(NamedTuple):
    """How the search came to a cell: from which other, and by what stretch of the path."""

    source: Cell | None
    points: Sequence[Point]
    length: int
    cost: int


@lru_cache(maxsize=64)
def cheapest_path(
    terrain: Terrain,
    start: Point,
    end: Point,
    size: float,
    blockers: tuple[Blocker, ...],
    budget: int,
    diagonal: float = 1,
) -> Path | None:
    """The search tries at most `budget` cells, and in choosing a path a diagonal step counts as `diagonal`."""
    if not terrain.can_stand_at(end):
        return None
    return _Search(terrain, start, end, size, blockers, diagonal + _TIE_BREAK).run(budget)


class _Search:
    """A*. A token need not stand on a cell's centre, so each end of the path is linked to the cells around it."""

    def __init__(
        self, terrain: Terrain, start: Point, end: Point, size: float, blockers: tuple[Blocker, ...], diagonal: float
    ) -> None:
        self.terrain, self.scene, self.start, self.end, self.size = terrain, terrain.scene, start, end, size
        self.diagonal, self.blockers = diagonal, blockers
        self.arrivals: dict[Cell, _Arrival] = {}
        self.blocked = {cell for blocker in blockers for cell in grid.cells_within(self.scene, *blocker)}
        self.first, self.last = (grid.cells_under(self.scene, point, size) for point in (start, end))

    def run(self, budget: int) -> Path | None:
        line = grid.cells_in_line(self.scene, self.first[0], self.last[0])
        straight = self._straight(None, self.start, line)
        if straight and straight.cost == straight.length and self._can_step_along(line):
            return Path((self.start, self.end), straight.length, straight.cost)
        found = self._search(
            budget, None if self._is_surveyed(line) else self._straight(None, self.start, line, as_seen=True)
        )
        # Only a search that gave up, or a line between walls that no step fits between, comes to this.
        return found or (straight and Path((self.start, self.end), straight.length, straight.cost, len(self.arrivals)))

    def _search(self, budget: int, glimpsed: _Arrival | None) -> Path | None:
        exits, order = dict(self._links(self.end, self.last, leaving=True)), count()
        arrivals = self.arrivals
        spent: dict[Cell, float] = {}
        # Each entry has the least that the whole path can cost, and what is left of that. The cell None is the end.
        queue: list[tuple[float, float, int, Cell | None, _Arrival]] = []

        def offer(cell: Cell | None, total: float, arrival: _Arrival) -> None:
            left = self._estimate(cell) if cell else 0
            if cell:
                spent[cell] = total
            heapq.heappush(queue, (total + left, left, next(order), cell, arrival))

        if glimpsed:
            offer(None, glimpsed.cost, glimpsed)
        for entrance, link in self._links(self.start, self.first, leaving=False):
            offer(entrance, link.cost, link)
        while queue and len(arrivals) < budget:
            *_, cell, arrival = heapq.heappop(queue)
            if cell is None:
                return self._path(arrival, arrivals)
            if cell in arrivals or (node := self.terrain.node(cell)) is None:
                continue
            arrivals[cell] = arrival
            if len(arrivals) == _QUICK_CELLS:
                slow_work()
            if len(arrivals) == _POCKET and not glimpsed and self._is_enclosed(exits, arrivals):
                return None
            for ending in filter(None, (exits.get(cell), self._glimpse(cell, node.centre))):
                offer(None, spent[cell] + ending.cost, ending)
            for to, bend in node.steps.items():
                if to in arrivals or to in self.blocked or (there := self.terrain.node(to)) is None:
                    continue
                cost = 1 + there.hindering
                total = spent[cell] + cost * (self.diagonal if grid.is_diagonal(self.scene, cell, to) else 1)
                if total < spent.get(to, math.inf):
                    offer(to, total, _Arrival(cell, (bend, there.centre) if bend else (there.centre,), 1, cost))
        return None

    def _is_enclosed(self, exits: Iterable[Cell], reached: Iterable[Cell]) -> bool:
        """Whether the end is in a small pocket that the search is not in, such as a closed room."""
        pocket, waiting = set(exits), list(exits)
        while waiting and len(pocket) < _POCKET:
            node = self.terrain.node(waiting.pop())
            more = [to for to in (node.steps if node else ()) if to not in pocket and to not in self.blocked]
            pocket.update(more)
            waiting += more
        if waiting or not pocket.isdisjoint(reached):
            return False
        (column, row), reach = self.last[0], GLIMPSE + 1
        near = grid.cells_in_box((column - reach, row - reach), 2 * reach + 1)
        outside = self._centres([c for c in near if c not in pocket and grid.is_on_scene(self.scene, c)])
        outside = outside[self.terrain.can_stand(outside)]
        return not self.terrain.is_clear(
            np.hstack([outside, np.broadcast_to(self.end, outside.shape)]), as_seen=True
        ).any()

    def _estimate(self, cell: Cell) -> float:
        """A*'s estimate of the cost from a cell to the end."""
        goal = self._nearest_goal(cell)
        slants = min(abs(cell[0] - goal[0]), abs(cell[1] - goal[1])) if self.scene.grid == "square" else 0
        return grid.steps_between(self.scene, cell, goal) + slants * (self.diagonal - 1)

    def _nearest_goal(self, cell: Cell) -> Cell:
        (left, top), (right, bottom) = self.last[0], self.last[-1]
        return min(max(cell[0], left), right), min(max(cell[1], top), bottom)

    def _links(self, point: Point, under: list[Cell], leaving: bool) -> Iterator[tuple[Cell, _Arrival]]:
        """The cells by which a token at a point joins the grid, or leaves it for that point."""
        own = self.terrain.node(under[0])
        centred = own and own.centre == point
        near = under if centred or len(under) > 1 else [*under, *grid.neighbours(self.scene, under[0])]
        nodes = {cell: node for cell in near if cell not in self.blocked and (node := self.terrain.node(cell))}
        legs = np.array([(*point, *node.centre) for node in nodes.values()]).reshape(-1, 4)
        slow_end = bool(self.terrain.hinders(np.array([grid.centre_of(self.scene, under[0])]))[0])
        for (cell, node), clear in zip(nodes.items(), self.terrain.is_clear(legs), strict=True):
            if not (clear or node.centre == point):
                continue
            if leaving:
                length = int(cell not in under)
                yield cell, _Arrival(cell, (point,), length, length * (1 + slow_end))
            else:
                # From a corner of the grid, the half steps at the two ends of the path make one.
                length = int(cell not in under or len(under) > 1)
                yield cell, _Arrival(None, (node.centre,), length, length * (1 + node.hindering))

    def _glimpse(self, cell: Cell, centre: Point) -> _Arrival | None:
        """The straight line to the end, where steps along it would cross ground that is unknown or on a wall."""
        goal = self._nearest_goal(cell)
        if not 1 < grid.steps_between(self.scene, cell, goal) <= GLIMPSE:
            return None
        line = grid.cells_in_line(self.scene, cell, goal)
        return None if self._is_surveyed(line) else self._straight(cell, centre, line, as_seen=True)

    def _is_surveyed(self, line: list[Cell]) -> bool:
        """Whether each step along a line is known to be either possible or cut off by a wall."""
        steps = ((self.terrain.node(cell), to) for cell, to in pairwise(line))
        return len(line) > 1 and all(node and (to in node.steps or to in node.walled) for node, to in steps)

    def _straight(self, source: Cell | None, start: Point, line: list[Cell], as_seen: bool = False) -> _Arrival | None:
        leg = np.array([(*start, *self.end)])
        if not self.terrain.is_clear(leg, as_seen)[0] or self._meets_a_blocker(leg):
            return None
        steps = len(line) - 1
        slow = int(self.terrain.hinders(self._centres(line)[1:]).sum()) if self.terrain.hindering else 0
        return _Arrival(source, (self.end,), steps, steps + slow)

    def _meets_a_blocker(self, leg: np.ndarray) -> bool:
        if not self.blockers:
            return False
        centres, radii = zip(*self.blockers, strict=True)
        return bool((distances(np.array(centres), leg)[:, 0] < np.add(radii, _MARGIN) * self.scene.cell).any())

    def _can_step_along(self, line: list[Cell]) -> bool:
        if not self.blocked.isdisjoint(line[1:]):
            return False
        if self.terrain.walls is None:
            return True
        centres = self._centres(line)
        return bool(self.terrain.is_clear(np.hstack([centres[:-1], centres[1:]])).all())

    def _centres(self, line: list[Cell]) -> np.ndarray:
        return np.array([grid.centre_of(self.scene, cell) for cell in line]).reshape(-1, 2)

    def _path(self, arrival: _Arrival, arrivals: dict[Cell, _Arrival]) -> Path:
        stretches = [arrival]
        while (source := stretches[-1].source) is not None:
            stretches.append(arrivals[source])
        points = [self.start, *(point for stretch in reversed(stretches) for point in stretch.points)]
        return Path(_corners(points), sum(s.length for s in stretches), sum(s.cost for s in stretches), len(arrivals))


def _corners(points: list[Point]) -> tuple[Point, ...]:
    """The path without the points that lie on the straight line between their neighbours."""
    kept = points[:1]
    for point, after in pairwise(points[1:]):
        if math.dist(kept[-1], point) + math.dist(point, after) - math.dist(kept[-1], after) > 1e-6:
            kept.append(point)
    return (*kept, points[-1])
