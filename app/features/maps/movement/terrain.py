"""The ground as one mover knows it: where a token can stand, and which steps lead from cell to cell."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.grid import Cell
from app.features.maps.geometry.ground import Ground
from app.features.maps.geometry.obstacles import CLEARANCE, Flags
from app.features.maps.geometry.raycasting import Floats
from app.features.maps.geometry.walls import WallGeometry
from app.features.maps.model import Area, Point, Scene

# Cells are surveyed in square blocks of this side, since geometry is much quicker in bulk.
_BLOCK = 6
# Where a wall is in the way of a step, two lanes on one side of it must be clear. They cross the edge that the cells
# share at these parts of the way to its end. So a doorway off the cells' centres can be used, and a crack cannot.
_LANES = np.array([0.5, 0.85, -0.5, -0.85])


class Node(NamedTuple):
    """A cell where a token can stand, as a node of the graph that is searched."""

    centre: Point
    hindering: bool
    steps: dict[Cell, Point | None]
    """The cells that one step reaches, each with the point that the step must bend through, if any."""
    walled: set[Cell]
    """The neighbours that a known wall cuts off."""


class Terrain:
    """`geometry` is None without line of sight, when walls stop nobody. `known` is None for the whole scene.

    Nothing here depends on a wall outside the known ground, so no path and no refusal can tell of one.
    """

    def __init__(self, scene: Scene, geometry: WallGeometry | None, known: Ground | None, hindering: Area) -> None:
        self.scene, self.geometry, self.known, self.hindering = self._inputs = scene, geometry, known, hindering
        self.walls = geometry.solid if geometry else None
        self._blocks: dict[Cell, dict[Cell, Node]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terrain) and self._inputs == other._inputs

    def __hash__(self) -> int:
        return hash(self._inputs)

    def node(self, cell: Cell) -> Node | None:
        block = cell[0] // _BLOCK, cell[1] // _BLOCK
        if block not in self._blocks:
            self._blocks[block] = self._survey(block)
        return self._blocks[block].get(cell)

    def can_stand(self, points: Floats) -> Flags:
        fit = np.ones(len(points), bool) if self.known is None else _within(self.known.around(points), points)
        if self.walls:
            fit[fit] = ~self.walls.touches_each(points[fit])
        return fit

    def can_stand_at(self, point: Point) -> bool:
        return bool(self.can_stand(np.array([point]))[0])

    def hinders(self, points: Floats) -> Flags:
        return _within(self.hindering, points)

    def is_clear(self, legs: Floats, as_seen: bool = False) -> Flags:
        """For each row of x1, y1, x2, y2: whether a token can go straight along it, `as_seen` even past a door post."""
        clear = self._is_known(legs)
        if self.geometry:
            clear[clear] = ~(self.geometry.solid_as_seen if as_seen else self.geometry.solid).blocks_each(legs[clear])
        return clear

    def _is_known(self, legs: Floats) -> Flags:
        if self.known is None or not len(legs):
            return np.ones(len(legs), bool)
        ground, ends = areas.prepared(self.known.around(legs)), legs.reshape(-1, 2, 2)
        if ground.covers(shapely.box(*ends.min(axis=(0, 1)) - 1, *ends.max(axis=(0, 1)) + 1)):
            return np.ones(len(legs), bool)
        # `covers` is slow for a line that meets the outline. Shortened, one that only ends on it is properly inside.
        along = ends[:, ::-1] - ends
        ends = ends + along * (CLEARANCE / 2) / np.linalg.norm(along, axis=2, keepdims=True).clip(CLEARANCE)
        return np.asarray(shapely.contains_properly(ground, shapely.linestrings(ends)))

    def _survey(self, block: Cell) -> dict[Cell, Node]:
        left, top = block[0] * _BLOCK, block[1] * _BLOCK
        own, ringed = grid.cells_in_box((left, top), _BLOCK), grid.cells_in_box((left - 1, top - 1), _BLOCK + 2)
        cells = [cell for cell in ringed if grid.is_on_scene(self.scene, cell)]
        centres = [grid.centre_of(self.scene, cell) for cell in cells]
        points = np.array(centres).reshape(-1, 2)
        index = {cells[row]: row for row in np.flatnonzero(self.can_stand(points)).tolist()}
        slow = self.hinders(points).tolist()
        nodes = {cell: Node(centres[index[cell]], slow[index[cell]], {}, set()) for cell in own if cell in index}
        pairs = [(cell, to) for cell in nodes for to in grid.neighbours(self.scene, cell) if to in index]
        legs = points[np.array([(index[cell], index[to]) for cell, to in pairs], int)].reshape(-1, 4)
        clear = known = self._is_known(legs)
        if self.walls:
            clear = known & ~self.walls.blocks_each(legs)
        for (cell, to), is_known, is_clear in zip(pairs, known.tolist(), clear.tolist(), strict=True):
            if is_clear:
                nodes[cell].steps[to] = None
            elif is_known:
                nodes[cell].walled.add(to)
        stopped = [row for row in np.flatnonzero(~clear).tolist() if not grid.is_diagonal(self.scene, *pairs[row])]
        for row, bend in self._sidesteps(legs[stopped]).items():
            cell, to = pairs[stopped[row]]
            nodes[cell].steps[to] = bend
        return nodes

    def _sidesteps(self, legs: Floats) -> dict[int, Point]:
        """For each leg that can get round its wall, by row: the point to bend through."""
        starts, ends = (np.repeat(side, len(_LANES), axis=0) for side in (legs[:, :2], legs[:, 2:]))
        half_edge = (ends - starts)[:, ::-1] * (1, -1) * grid.edge_length(self.scene) / 2
        bends = (starts + ends) / 2 + half_edge * np.tile(_LANES, len(legs))[:, None]
        clear = ((bends > 0) & (bends < (self.scene.width, self.scene.height))).all(axis=1)
        for side in (starts, ends):
            clear[clear] = self.is_clear(np.hstack([side, bends])[clear])
        rows, sides = np.nonzero(clear.reshape(-1, 2, 2).all(axis=2))
        return dict(zip(rows.tolist(), map(tuple, bends.reshape(-1, 2, 2, 2)[rows, sides, 0].tolist()), strict=True))


def _within(area: Area, points: Floats) -> Flags:
    return np.asarray(shapely.intersects_xy(areas.prepared(area), points[:, 0], points[:, 1]))


terrain_of = lru_cache(maxsize=16)(Terrain)
"""Keeps the surveyed cells, since a drag asks about the same ground many times a second."""
