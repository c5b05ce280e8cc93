"""The data that describes a demo adventure. Positions are in squares, from the map's top left."""

from typing import Any, Literal, NamedTuple

Point = tuple[float, float]
Box = tuple[int, int, int, int]
Edge = tuple[int, int, int, int]
"""One side of one square, from left to right or from top to bottom."""
Material = Literal["grass", "earth", "water", "cobbles", "flags", "planks"]
Thing = Literal["tree", "rock", "crate", "barrel", "bench", "table", "rug", "fire", "lamp", "bell", "boat", "circle"]


class Strip(NamedTuple):
    """A river or a road, with a ragged edge."""

    material: Material
    width: float
    points: tuple[Point, ...]


class Floor(NamedTuple):
    material: Material
    box: Box
    walled: bool = False


class Door(NamedTuple):
    edge: Edge
    state: str = "closed"
    secret: bool = False


class Site(NamedTuple):
    """The place that the adventure's map shows."""

    name: str
    columns: int
    rows: int
    ground: Material
    strips: tuple[Strip, ...]
    floors: tuple[Floor, ...]
    doors: tuple[Door, ...]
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
    """The name of the game's ready character that the sheet is copied from."""
    description: str
    square: tuple[int, int]
    weapon: str | None = None
    """A weapon from the game's list, for a ready character that has none."""


class Foes(NamedTuple):
    kind: str
    squares: tuple[tuple[int, int], ...]
    hidden: bool = False


class Page(NamedTuple):
    title: str
    text: str
    """`{sketch}` stands for the picture of the sketch."""
    readers: Literal["gms", "public"] = "gms"
    joint: bool = False


class Beat(NamedTuple):
    title: str
    pages: tuple[str, ...] = ()
    foes: tuple[Foes, ...] = ()
    on_map: bool = False


class Adventure(NamedTuple):
    """A demo opens with its first beat done, and the fight of its second under way."""

    name: str
    site: Site
    heroes: tuple[Hero, ...]
    pages: tuple[Page, ...]
    beats: tuple[Beat, ...]
    opening: str
    lookout: str
    """The stat that the first hero rolls as the fight begins."""
    attack: dict[str, Any]
    """The command with which the first foe, who stands next to the first hero, strikes them."""
