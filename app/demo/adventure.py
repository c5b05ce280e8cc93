"""What a demo table is made from. Places are in squares, from the map's top left."""

from typing import Any, Literal, NamedTuple

Point = tuple[float, float]
Box = tuple[int, int, int, int]
Edge = tuple[int, int, int, int]
"""One side of one square, from left to right or from top to bottom."""
Material = Literal["grass", "earth", "water", "cobbles", "flags", "planks"]
Thing = Literal["tree", "rock", "crate", "barrel", "bench", "table", "rug", "fire", "lamp", "bell", "boat", "circle"]


class Sweep(NamedTuple):
    """A river or a road, with a ragged edge."""

    material: Material
    width: float
    points: tuple[Point, ...]


class Floor(NamedTuple):
    material: Material
    box: Box
    walled: bool = False


class Doorway(NamedTuple):
    edge: Edge
    state: str = "closed"
    secret: bool = False


class Site(NamedTuple):
    name: str
    columns: int
    rows: int
    ground: Material
    sweeps: tuple[Sweep, ...]
    floors: tuple[Floor, ...]
    doors: tuple[Doorway, ...]
    things: dict[Thing, tuple[Point, ...]]
    treasure: Point
    """Where the handout's sketch has its cross."""
    tint: str
    """The colour of the light away from any flame."""
    dark: bool = False

    @property
    def walls(self) -> list[Edge]:
        edges: set[Edge] = set()
        for left, top, right, bottom in (floor.box for floor in self.floors if floor.walled):
            edges |= {(x, y, x + 1, y) for x in range(left, right) for y in (top, bottom)}
            edges |= {(x, y, x, y + 1) for y in range(top, bottom) for x in (left, right)}
        return sorted(edges - {door.edge for door in self.doors})

    @property
    def flames(self) -> tuple[Point, ...]:
        return self.things.get("fire", ()) + self.things.get("lamp", ())


class Hero(NamedTuple):
    name: str
    example: str
    """The game's ready character whose numbers it has."""
    description: str
    square: tuple[int, int]
    weapon: str | None = None
    """From the game's list, for one who comes with none."""


class Foes(NamedTuple):
    kind: str
    squares: tuple[tuple[int, int], ...]
    hidden: bool = False


class Text(NamedTuple):
    title: str
    text: str
    """`{sketch}` stands for the picture of the sketch."""
    readers: Literal["gms", "public"] = "gms"
    joint: bool = False


class Scene(NamedTuple):
    title: str
    pages: tuple[str, ...] = ()
    foes: tuple[Foes, ...] = ()
    on_map: bool = False


class Adventure(NamedTuple):
    """The first scene has been played, and the second is the fight that is under way."""

    name: str
    site: Site
    heroes: tuple[Hero, ...]
    pages: tuple[Text, ...]
    scenes: tuple[Scene, ...]
    opening: str
    lookout: str
    """What the first hero rolls as the fight begins."""
    attack: dict[str, Any]
    """The command with which the first foe, who stands next to the first hero, strikes them."""
