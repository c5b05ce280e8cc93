"""What a file gives a scene besides its pixels. Places are in squares from the picture's top left."""

from dataclasses import dataclass, field
from typing import NamedTuple

Segment = tuple[float, float, float, float]


class Doorway(NamedTuple):
    line: Segment
    closed: bool


class Lamp(NamedTuple):
    x: float
    y: float
    range: float
    colour: str
    """As #rrggbb."""


@dataclass(slots=True)
class Plan:
    width: int
    height: int
    square: float | None = None
    """In pixels, if the file says."""
    has_picture: bool = True
    dark: bool = False
    walls: list[Segment] = field(default_factory=list)
    doors: list[Doorway] = field(default_factory=list)
    lights: list[Lamp] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
