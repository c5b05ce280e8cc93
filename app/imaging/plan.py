"""A scene's size, walls, doors and lights, as read from a file. Positions are in squares from the top left."""

from dataclasses import dataclass, field
from typing import NamedTuple

Segment = tuple[float, float, float, float]


class PlannedDoor(NamedTuple):
    line: Segment
    closed: bool


class PlannedLight(NamedTuple):
    x: float
    y: float
    range: float
    colour: str
    """As #rrggbb."""


class DrawnGrid(NamedTuple):
    """Squares that are drawn on a picture, in pixels. Two of their lines cross at `x` and `y`."""

    cell: float
    x: float = 0
    y: float = 0


@dataclass(slots=True)
class Plan:
    width: int
    height: int
    square: float | None = None
    """The side of a grid square in pixels, if the file gives it."""
    has_picture: bool = True
    dark: bool = False
    walls: list[Segment] = field(default_factory=list)
    doors: list[PlannedDoor] = field(default_factory=list)
    lights: list[PlannedLight] = field(default_factory=list)
    drawn_grid: DrawnGrid | None = None
    pages: int = 1
    warnings: list[str] = field(default_factory=list)
