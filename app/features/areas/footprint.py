"""The ground that an area of effect covers, in the picture's pixels."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import shapely

from app.features.maps.geometry import grid
from app.features.maps.geometry.areas import Geometry
from app.features.maps.model import Point, Scene, Token
from app.rules import Aim, AreaShape, Units
from app.rules.area import MAX_SIZE, MIN_SIZE

CONE_DEGREES = 60
_DEGREES_A_CORNER = 5
# In pixels. A scene's scale can make any size far smaller than a pixel, or far larger than the picture.
_SHORTEST, _LONGEST = 0.01, 1e6
# In cells. A token's centre on the very edge is inside, though the outline is a polygon and positions are rounded.
_SLACK, _SLACK_OF_REACH = 0.02, 0.001


@dataclass(frozen=True, slots=True)
class Footprint:
    scene: Scene
    shape: AreaShape
    origin: Point
    reach: float
    angle: float

    @classmethod
    def of(cls, scene: Scene, aim: Aim, units: Units) -> Self:
        origin = grid.landing(scene, (aim.x, aim.y), 1, aim.snap)
        return cls(scene, aim.shape, origin, _reach(scene, aim.size, units), aim.angle)

    def stretched_to(self, point: Point, units: Units) -> Self:
        """Pointing at a place, and as many whole cells long as reach it."""
        (x, y), cell = self.origin, self.scene.cell
        angle = round(math.degrees(math.atan2(point[1] - y, point[0] - x)), 1)
        size = replace(self, reach=max(1, round(math.dist(self.origin, point) / cell)) * cell).size(units)
        return replace(self, reach=_reach(self.scene, size, units), angle=angle)

    def size(self, units: Units) -> float:
        return min(max(round(self.reach * _units_a_pixel(self.scene, units), 1), MIN_SIZE), MAX_SIZE)

    def ground(self) -> Geometry:
        """Without regard to walls. A line is one cell wide."""
        if self.shape == "line":
            line = shapely.LineString([self.origin, *self._arc(0)])
            return line.buffer(self.scene.cell / 2, cap_style="flat")
        return shapely.Polygon([self.origin, *self._arc(CONE_DEGREES)] if self.shape == "cone" else self._arc(360)[:-1])

    def _arc(self, degrees: int) -> list[Point]:
        turn = np.radians(self.angle + np.linspace(-degrees / 2, degrees / 2, degrees // _DEGREES_A_CORNER + 1))
        xs, ys = self.origin[0] + self.reach * np.cos(turn), self.origin[1] + self.reach * np.sin(turn)
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    def covered(self, tokens: list[Token]) -> list[Token]:
        """The tokens whose centres it covers, nearest first. For a large one, the centre of an outer cell will do."""
        cell, ground = self.scene.cell, self.ground()
        slack = _SLACK * cell + _SLACK_OF_REACH * self.reach * (self.shape != "line")
        near = [
            t for t in tokens if not self._starts_on(t) and self._away(t) <= self.reach + (t.size + 1) * cell + slack
        ]
        inside = [t for t in near if ground.distance(shapely.Point(t.point)) <= max(0, t.size - 1) / 2 * cell + slack]
        return sorted(inside, key=lambda token: (self._away(token), token.y, token.x))

    def _away(self, token: Token) -> float:
        return math.dist(self.origin, token.point)

    def _starts_on(self, token: Token) -> bool:
        """A cone or a line spares whoever it comes from."""
        return self.shape != "circle" and self._away(token) < token.size * self.scene.cell / 2


def _reach(scene: Scene, size: float, units: Units) -> float:
    return min(max(size / _units_a_pixel(scene, units), _SHORTEST), _LONGEST)


def _units_a_pixel(scene: Scene, units: Units) -> float:
    # `in_units` rounds, so it is asked about many cells.
    cells = 1e6
    return grid.in_units(scene, cells, units) / cells / scene.cell
