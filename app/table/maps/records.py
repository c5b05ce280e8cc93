"""Scenes, and what stands on them. Positions are in the picture's pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

Kind = Literal["grid", "mood", "map"]
Grid = Literal["square", "hex_rows", "hex_columns", "none"]
Unit = Literal["feet", "metres", "miles", "km"]
FogMode = Literal["off", "brush", "sight"]
DoorState = Literal["open", "closed", "locked", "window"]
"""A window lets sight and light through, and no token."""
Point = tuple[float, float]
Segment = tuple[float, float, float, float]
Area = str
"""Polygons, packed by `areas.pack`. Empty for no ground at all."""


@dataclass(frozen=True, slots=True)
class Scene:
    id: str
    position: int
    name: str
    kind: Kind
    width: int
    height: int
    picture: str | None = None
    grid: Grid = "square"
    cell: float = 100
    offset_x: float = 0
    offset_y: float = 0
    scale: float = 5
    unit: Unit = "feet"
    fog: FogMode = "off"
    dark: bool = False


@dataclass(frozen=True, slots=True)
class Showing:
    """The scene on the players' screens."""

    id: str
    scene: str


@dataclass(frozen=True, slots=True)
class Token:
    """It outlives its character, which undo may bring back. So no player's deletion touches a private scene."""

    id: str
    position: int
    scene: str
    character: str
    x: float
    y: float
    size: float = 1
    hidden: bool = False
    light: float = 0

    @staticmethod
    def key(scene_id: str, character_id: str) -> str:
        return f"token-{scene_id}-{character_id}"


@dataclass(frozen=True, slots=True)
class Drawing:
    id: str
    position: int
    scene: str
    seat_id: str | None
    """The player who drew it, or None for a GM."""
    points: tuple[float, ...]
    text: str
    colour: str
    width: float
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Layer:
    """A scene has one of each kind. They are apart so that a change rewrites only its own."""

    prefix: ClassVar[str]

    id: str
    position: int
    scene: str

    @classmethod
    def key(cls, scene_id: str) -> str:
        return f"{cls.prefix}-{scene_id}"


@dataclass(frozen=True, slots=True)
class Walls(Layer):
    """In one row, since a map comes with thousands."""

    prefix = "walls"

    segments: Mapping[str, Segment] = field(default_factory=dict)
    memo: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Door:
    points: Segment
    state: DoorState = "closed"
    secret: bool = False

    @property
    def middle(self) -> Point:
        x1, y1, x2, y2 = self.points
        return (x1 + x2) / 2, (y1 + y2) / 2


@dataclass(frozen=True, slots=True)
class Light:
    x: float
    y: float
    radius: float
    colour: str = "#ffd9a0"


@dataclass(frozen=True, slots=True)
class Fittings(Layer):
    prefix = "fittings"

    doors: Mapping[str, Door] = field(default_factory=dict)
    lights: Mapping[str, Light] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Paint(Layer):
    """What the GM has brushed on."""

    prefix = "paint"

    revealed: Area = ""
    covered: Area = ""
    """Hidden even from a token that looks at it."""
    hindering: Area = ""
    era: int = 0
    """How often the party has been made to forget. Undo takes back this number, and need not hold the ground."""


@dataclass(frozen=True, slots=True)
class Sight(Layer):
    """What the party sees and remembers. It follows from the rest, and is outside undo."""

    prefix = "sight"

    live: Area = ""
    explored: Area = ""
    added: str = ""
    """The stamp of the view last added to `explored`. Adding it again could stir an edge, and betray a secret."""
    ground: Area | None = None
    """All that the party knows, if that is not just what it has explored."""
    forgotten: Area = ""
    """What was explored in the era before."""
    era: int = 0
    width: int = 0
    """Of the picture that these areas were measured on."""
    unnoticed_doors: tuple[str, ...] = ()
    """The ids of those that have opened or closed since the party last saw them."""


OnScene = Token | Drawing | Walls | Fittings | Paint | Sight
