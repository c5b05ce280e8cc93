"""A walk that keeps making for unseen ground. It is planned from the walls alone, so every version gets the same."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from bench.terrain import Terrain

Cell = tuple[int, int]
# Sight is estimated with rays across a drawing of the walls, which has DOTS pixels to a cell.
DOTS, RAYS, SIGHT_CELLS = 8, 1024, 40
# Nearer goals would have the walk look into every cranny, as no player does.
LEAST_LEG = 6


class Step(NamedTuple):
    cell: Cell
    uncovers: float
    """An estimate, in cells."""

    @property
    def explores(self) -> bool:
        return self.uncovers >= 0.5


class _Ground:
    def __init__(self, terrain: Terrain) -> None:
        drawing = Image.new("1", (terrain.columns * DOTS, terrain.rows * DOTS))
        pen = ImageDraw.Draw(drawing)
        pen.rectangle((0, 0, drawing.width - 1, drawing.height - 1), outline=1)
        for wall in terrain.walls:
            pen.line([(x * DOTS, y * DOTS) for x, y in wall], fill=1, width=2)
        self._walls = np.array(drawing).T
        self._seen = np.zeros((terrain.columns * 2, terrain.rows * 2), bool)
        angles, lengths = np.linspace(0, math.tau, RAYS, endpoint=False), np.arange(SIGHT_CELLS * DOTS)
        self._rays = [np.outer(along(angles), lengths).round().astype(int) for along in (np.cos, np.sin)]

    def look(self, cell: Cell) -> float:
        """How many cells are seen for the first time from this one."""
        x, y = (
            (ray + n * DOTS + DOTS // 2).clip(0, most - 1)
            for ray, n, most in zip(self._rays, cell, self._walls.shape, strict=True)
        )
        clear, before = ~np.logical_or.accumulate(self._walls[x, y], axis=1), self._seen.sum()
        self._seen[x[clear] * 2 // DOTS, y[clear] * 2 // DOTS] = True
        return float(self._seen.sum() - before) / 4

    def is_seen(self, cell: Cell) -> bool:
        return bool(self._seen[cell[0] * 2 + 1, cell[1] * 2 + 1])

    def _is_clear(self, one: Cell, other: Cell) -> bool:
        (left, top), (right, bottom) = ([n * DOTS + DOTS // 2 for n in cell] for cell in sorted((one, other)))
        return min(left, top) > 0 and not self._walls[left - 1 : right + 1, top - 1 : bottom + 1].any()

    def ways(self, start: Cell, chance: Random) -> Iterator[list[Cell]]:
        """The way to each cell that can be reached, the shortest first."""
        queue, reached = [[start]], {start}
        for way in queue:
            x, y = way[-1]
            for cell in chance.sample([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)], 4):
                if cell not in reached and self._is_clear(way[-1], cell):
                    reached.add(cell)
                    queue.append([*way, cell])
                    yield queue[-1][1:]


def plan(terrain: Terrain, steps: int, seed: int) -> list[Step]:
    """Where the token starts, and then each step of one cell. It ends early if all has been seen."""
    ground, chance = _Ground(terrain), Random(seed)
    points = terrain.inside or [(terrain.columns / 2, terrain.rows / 2)]
    near = {(math.floor(x) + dx, math.floor(y) + dy) for x, y in points for dx in (0, -1) for dy in (0, -1)}
    starts = sorted((x, y) for x, y in near if 0 <= x < terrain.columns and 0 <= y < terrain.rows)
    if not starts:
        return []

    def extent(cell: Cell) -> tuple[int, int]:
        reached = {way[-1] for way in ground.ways(cell, chance)}
        return len(reached & near), len(reached)

    start = max(starts, key=extent)
    walk = [Step(start, ground.look(start))]

    def next_leg(least: int) -> list[Cell]:
        ways = ground.ways(walk[-1].cell, chance)
        return next((way for way in ways if len(way) >= least and not ground.is_seen(way[-1])), [])

    while len(walk) <= steps and (leg := next_leg(LEAST_LEG) or next_leg(1)):
        walk += [Step(cell, ground.look(cell)) for cell in leg]
    return walk[: steps + 1]
