"""A short path for a token on a scene with no grid: found on a fine grid, and then shortened."""

import math
from dataclasses import replace

import numpy as np
import shapely

from app.engine import slow_work
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.obstacles import distances
from app.features.maps.geometry.raycasting import Floats
from app.features.maps.model import Point
from app.features.maps.movement.pathfinding import Blocker, Path, cheapest_path
from app.features.maps.movement.terrain import Terrain, terrain_of

# How many cells of the fine grid span one of the scene's.
_FINENESS = 2
# In cells: how far a corner of the path is shifted, in each round of shortening it.
_SHIFTS = (0.5, 0.25, 0.25, 0.12, 0.06, 0.03, 0.015)
_DIRECTIONS = np.array([(0, 0), *((math.cos(n * math.pi / 8), math.sin(n * math.pi / 8)) for n in range(16))])
# Shifting one corner takes about as long as trying this many cells, and costs the search's budget as much.
_CELLS_A_CORNER = 100
_CORNERS_AHEAD = 12


def gridless_path(
    terrain: Terrain, start: Point, end: Point, blockers: tuple[Blocker, ...], budget: int
) -> Path | None:
    scene, space = terrain.scene, _FreeSpace(terrain, blockers)
    if not terrain.can_stand_at(end):
        return None
    straight = space.path([start, end])
    if straight.cost == straight.length:
        return straight
    slow_work()
    fine = replace(scene, grid="square", cell=scene.cell / _FINENESS)
    # Wider by half a diagonal of the fine grid, so that a step between two free cells cuts no blocker.
    wider = tuple(Blocker(centre, math.hypot(radius * _FINENESS, 0.71)) for centre, radius in blockers)
    on_fine = terrain_of(fine, terrain.geometry, terrain.known, terrain.hindering)
    found = cheapest_path(on_fine, start, end, 1, wider, budget, math.sqrt(2))
    if found is None:
        return straight._replace(searched=budget) if straight.cost < math.inf else None
    rows = space.with_shortcuts(np.array(found.points))
    searched = found.searched + (len(rows) - 2) * _CELLS_A_CORNER
    if searched <= budget:
        rows = space.with_shortcuts(space.tightened(rows))
    best = min(straight, space.path([(x, y) for x, y in rows.tolist()]), key=lambda path: path.cost)
    return best._replace(searched=searched) if best.cost < math.inf else None


class _FreeSpace:
    """The terrain and the blockers, for measuring straight lines between any two points."""

    def __init__(self, terrain: Terrain, blockers: tuple[Blocker, ...]) -> None:
        self.terrain, self.cell = terrain, terrain.scene.cell
        self.centres = np.array([blocker.centre for blocker in blockers]).reshape(-1, 2)
        self.radii = np.array([blocker.radius * self.cell for blocker in blockers])

    def costs(self, starts: Floats, ends: Floats) -> Floats:
        """The cost in pixels of the line from each start to its end. It is infinite where a token cannot go."""
        legs = np.hstack(np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends)))
        costs: Floats = np.hypot(*(legs[:, 2:] - legs[:, :2]).T)
        clear = self.terrain.is_clear(legs, as_seen=True) | (costs == 0)
        clear &= (self.radii < distances(self.centres, legs).T).all(axis=1)
        if self.terrain.hindering:
            lines = np.asarray(shapely.linestrings(legs.reshape(-1, 2, 2)))
            slow = clear & shapely.intersects(hindering := areas.prepared(self.terrain.hindering), lines)
            costs[slow] += shapely.length(shapely.intersection(hindering, lines[slow]))
        return np.where(clear, costs, np.inf)

    def path(self, points: list[Point]) -> Path:
        rows = np.array(points)
        cost = float(self.costs(rows[:-1], rows[1:]).sum()) / self.cell
        length = grid.cells_along(self.terrain.scene, points)
        return Path(points, length, max(length, grid.tidy(cost)) if cost < math.inf else cost)

    def tightened(self, rows: Floats) -> Floats:
        """Shift each corner, in place, to wherever nearby makes its two legs cheapest."""
        size = self.terrain.scene.width, self.terrain.scene.height
        for shift in _SHIFTS:
            for at in range(1, len(rows) - 1):
                tries = (rows[at] + _DIRECTIONS * shift * self.cell).round(1).clip(0, size)
                costs = self.costs(rows[at - 1], tries) + self.costs(rows[at + 1], tries)
                costs[~self.terrain.can_stand(tries)] = np.inf
                if costs.min() < np.inf:
                    rows[at] = tries[costs.round(3).argmin()]
        return rows

    def with_shortcuts(self, rows: Floats) -> Floats:
        """The path with corners skipped wherever a straight line past them costs no more."""
        along, kept = np.append(0, self.costs(rows[:-1], rows[1:]).clip(max=1e9).cumsum()), [0]
        while (at := kept[-1]) < len(rows) - 1:
            ahead = slice(at + 1, at + 1 + _CORNERS_AHEAD)
            no_dearer = self.costs(rows[at], rows[ahead]) <= along[ahead] - along[at] + 1e-3
            kept.append(at + 1 + int(np.flatnonzero(no_dearer).max(initial=0)))
        return rows[kept]
