"""Scenes, and what stands on them. Positions are in the picture's pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from app.engine import FileId, Key, Listed, Name, Record, Ref, Seat, Table, record
from app.engine.fields import field_specs, unwrap
from app.engine.records import LongText
from app.engine.references import NewIds
from app.features.characters.model import Character, WeakCharacterId
from app.features.maps import limits
from app.rules import Missing, _

Kind = Literal["grid", "mood", "map"]
Grid = Literal["square", "hex_rows", "hex_columns", "none"]
Unit = Literal["feet", "metres", "miles", "km"]
FogMode = Literal["off", "brush", "sight"]
DoorState = Literal["open", "closed", "locked", "window"]
"""A window lets sight and light through, and no token."""
# Wider than what commands take, since a new picture scales everything on its scene.
Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]
Length = Annotated[float, Field(ge=1e-4, le=1e9)]
Scale = Annotated[float, Field(ge=0.01, le=100_000, allow_inf_nan=False)]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
_Side = Annotated[int, Field(ge=1, le=100_000)]
_Count = Annotated[int, Field(ge=0, le=10**9)]

Point = tuple[float, float]
Segment = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
Area = LongText
"""Polygons, packed by `areas.pack`. Empty for no ground at all."""


@record(
    table="scenes",
    limit=limits.MAX_SCENES,
    missing=_("There is no such map."),
    too_many=lambda limit: _("A campaign can have at most {limit:,} scenes.", limit=limit),
)
class Scene(Listed):
    name: Name
    kind: Kind
    width: _Side
    height: _Side
    picture: FileId | None = None
    grid: Grid = "square"
    cell: Length = 100
    """The width of a cell in pixels."""
    offset_x: Coordinate = 0
    offset_y: Coordinate = 0
    scale: Scale = 5
    """How many of `unit` one cell measures."""
    unit: Unit = "feet"
    fog: FogMode = "off"
    dark: bool = False

    def is_shown(self, table: Table) -> bool:
        shown = table.one(ShownScene)
        return shown is not None and shown.scene == self.id

    def token(self, table: Table, character_id: str) -> "Token | None":
        return table.find(Token, Token.key(self.id, character_id)) if character_id in table.all(Character) else None

    def tokens(self, table: Table) -> "list[Token]":
        """Without those of deleted characters."""
        present = table.all(Character)
        return [token for token in table.all(Token).values() if token.scene == self.id and token.character in present]

    def party(self, table: Table) -> "list[Token]":
        return [token for token in self.tokens(table) if token.is_in_party(table)]

    def drawings(self, table: Table) -> "list[Drawing]":
        return [drawing for drawing in table.all(Drawing).values() if drawing.scene == self.id]


SceneId = Annotated[str, Ref(Scene)]


@record(table="showings", undo_name="Showing")
class ShownScene(Record):
    """The scene on the players' screens."""

    scene: SceneId

    def new_id(self, ids: NewIds) -> str:
        return f"showing-{ids.campaign}"


class TokenField(Enum):
    """Put these in the `Annotated` of a token's field. Unmarked, it is neither set by `edit_tokens` nor sent."""

    EDITABLE = auto()
    """The GM can set it with `edit_tokens`."""
    SHOWN = auto()
    """Everyone who sees the token gets it with the token's view."""


@record(table="tokens", limit=limits.MAX_TOKENS_IN_ALL + limits.MAX_SCENES * limits.MAX_PARTY_TOKENS)
class Token(Listed):
    """A character's piece on a scene. Deleting the character leaves it, or a player could change a private scene."""

    scene: SceneId
    character: WeakCharacterId
    x: Coordinate
    y: Coordinate
    size: Annotated[float, Field(ge=0.5, le=20), TokenField.EDITABLE, TokenField.SHOWN] = 1.0
    """Its width in cells."""
    hidden: Annotated[bool, TokenField.EDITABLE] = False
    """Views have `is_hidden` instead, which also asks the character."""
    light: Annotated[float, Field(ge=0, le=100), TokenField.EDITABLE, TokenField.SHOWN] = 0.0
    """The radius of the light that it carries, in cells."""

    @staticmethod
    def key(scene_id: str, character_id: str) -> str:
        return f"token-{scene_id}-{character_id}"

    def new_id(self, ids: NewIds) -> str:
        return self.key(self.scene, self.character)

    @property
    def point(self) -> Point:
        return self.x, self.y

    def is_hidden(self, table: Table) -> bool:
        return self.hidden or table.all(Character)[self.character].exposure == "hidden"

    def is_in_party(self, table: Table) -> bool:
        """The players always see a token of the party, and see what it sees."""
        character = table.all(Character)[self.character]
        return not self.hidden and character.shown and (not character.npc or character.borrower_id is not None)


def token_fields(mark: TokenField) -> dict[str, Any]:
    """The types of the token's fields that have this mark, by name."""
    return {name: spec.hint for name, spec in field_specs(Token).items() if mark in unwrap(spec.hint)[1]}


_SHOWN_FIELDS = tuple(token_fields(TokenField.SHOWN))


def shown_fields(token: Token) -> dict[str, object]:
    return {name: getattr(token, name) for name in _SHOWN_FIELDS}


@record(table="drawings", limit=limits.MAX_SCENES * (limits.MAX_GM_DRAWINGS + limits.MAX_PLAYER_DRAWINGS))
class Drawing(Listed):
    scene: SceneId
    seat_id: Annotated[str, Ref(Seat, if_deleted="keep")] | None
    """The player who drew it, or None for a GM."""
    points: Annotated[tuple[Coordinate, ...], Field(min_length=2, max_length=1_000, fail_fast=True)]
    text: Annotated[str, Field(max_length=limits.MAX_LABEL)]
    colour: Colour
    width: Length
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Layer(Listed):
    """A kind of record that each scene has one of. Each kind is its own row, so a change rewrites only that."""

    prefix: ClassVar[str]

    scene: SceneId

    @classmethod
    def key(cls, scene_id: str) -> str:
        return f"{cls.prefix}-{scene_id}"

    @classmethod
    def of(cls, table: Table, scene: Scene) -> Self:
        """The scene's layer, or an empty one if none is stored."""
        return table.find(cls, cls.key(scene.id)) or cls(cls.key(scene.id), scene.position, scene.id)

    def new_id(self, ids: NewIds) -> str:
        return self.key(self.scene)


@record(table="walls", limit=limits.MAX_SCENES)
class Walls(Layer):
    """A scene's walls. They share one row, since a map comes with thousands."""

    prefix = "walls"

    segments: Annotated[Mapping[Key, Segment], limits.WALL_COUNT] = field(default_factory=dict)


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
    x: Coordinate
    y: Coordinate
    radius: Length
    colour: Colour = "#ffd9a0"


@record(table="fittings", limit=limits.MAX_SCENES, undo_name="Fittings")
class DoorsAndLights(Layer):
    prefix = "fittings"

    doors: Annotated[Mapping[Key, Door], limits.DOOR_COUNT] = field(default_factory=dict)
    lights: Annotated[Mapping[Key, Light], limits.LIGHT_COUNT] = field(default_factory=dict)

    @property
    def windows(self) -> dict[str, Door]:
        return {key: door for key, door in self.doors.items() if door.state == "window"}


@record(table="paints", limit=limits.MAX_SCENES)
class Paint(Layer):
    """The fog and the hindering ground that the GM has painted on a scene."""

    prefix = "paint"

    revealed: Area = ""
    covered: Area = ""
    """Hidden even from a token that looks at it."""
    hindering: Area = ""
    era: _Count = 0
    """How often the GM has made the party forget. Undo restores only this number, and `Sight` follows it."""


@record(table="sights", limit=100 * limits.MAX_SCENES, undoable=False)
class Sight(Layer):
    """What the party sees and remembers of a scene. It is computed after each command, and is outside undo."""

    prefix = "sight"

    scene: Annotated[str, Ref(Scene, if_deleted="drop")]
    live: Area = ""
    """The ground in sight now."""
    explored: Area = ""
    added: str = ""
    """The stamp of the view last added to `explored`. Adding it again could shift an edge, and betray a secret."""
    ground: Area | None = None
    """All that the party knows, if that is not just what it has explored."""
    forgotten: Area = ""
    """What was explored in the era before."""
    era: _Count = 0
    width: _Count = 0
    """The width of the picture that these areas were measured on."""
    unnoticed_doors: Annotated[tuple[Key, ...], Field(max_length=limits.MAX_DOORS, fail_fast=True)] = ()
    """The ids of the doors that have opened or closed since the party last saw them."""


def shown_scene(table: Table) -> Scene | None:
    shown = table.one(ShownScene)
    return table.all(Scene).get(shown.scene) if shown else None


def viewable_scene(table: Table, seat: Seat, scene_id: str) -> Scene:
    scene = table.all(Scene).get(scene_id)
    if scene and (seat.gm or scene.is_shown(table)):
        return scene
    raise Missing(_("There is no such scene, or it is not being shown."))


def shown_token(table: Table, character_id: str) -> Token | None:
    """The character's token on the scene that is shown. A picture for mood has none."""
    scene = shown_scene(table)
    return scene.token(table, character_id) if scene and scene.kind != "mood" else None
