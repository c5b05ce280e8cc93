"""Scenes, and what stands on them. Positions are in the picture's pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, Literal, Protocol, Self, TypeVar

from pydantic import Field

from app.engine import FileId, Key, Listed, Name, Record, Ref, Seat, Table, record
from app.engine.fields import field_specs, unwrap
from app.engine.records import LongText
from app.engine.references import NewIds
from app.features.characters.model import Character, WeakCharacterId
from app.features.maps import limits
from app.features.maps.limits import MAX_SCENES
from app.rules import Missing, Refusal, _

Kind = Literal["grid", "mood", "map"]
Grid = Literal["square", "hex_rows", "hex_columns", "none"]
Unit = Literal["feet", "metres", "miles", "km"]
FogMode = Literal["off", "brush", "sight"]
Sharing = Literal["party", "own"]
"""With line of sight, whether players see what the whole party does, or only what their own characters do."""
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


class _HasScene(Protocol):
    @property
    def scene(self) -> str: ...


OnScene = TypeVar("OnScene", bound=_HasScene)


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
    sight: Sharing = "party"

    @property
    def has_own_sight(self) -> bool:
        return self.fog == "sight" and self.sight == "own"

    def is_shown(self, table: Table) -> bool:
        """Whether it is the table's scene, or one that some player has been sent to."""
        return self.is_shown_to(table, None) or any(sent.scene == self.id for sent in table.all(Whereabouts).values())

    def is_shown_to(self, table: Table, seat: Seat | None) -> bool:
        shown = shown_scene(table, seat)
        return shown is not None and shown.id == self.id

    def require_map(self) -> None:
        if self.kind == "mood":
            raise Refusal(_("That needs a map, and this scene is a picture for mood."))

    def players(self, table: Table) -> list[Seat]:
        """The players who have it on their screens."""
        return [seat for seat in table.players if self.is_shown_to(table, seat)]

    def token(self, table: Table, character_id: str) -> "Token | None":
        return table.find(Token, Token.key(self.id, character_id)) if character_id in table.all(Character) else None

    def tokens(self, table: Table) -> "list[Token]":
        """Without those of deleted characters."""
        present = table.all(Character)
        return [token for token in table.all(Token).values() if token.scene == self.id and token.character in present]

    def party(self, table: Table) -> "list[Token]":
        return [token for token in self.tokens(table) if token.is_in_party(table)]

    def holding(self, table: Table, kind: type[OnScene]) -> list[OnScene]:
        """The records of a kind that lie on it."""
        return [record for record in table.records[kind].values() if record.scene == self.id]

    def drawings(self, table: Table) -> "list[Drawing]":
        return self.holding(table, Drawing)


SceneId = Annotated[str, Ref(Scene)]


@record(table="showings", undo_name="Showing")
class ShownScene(Record):
    """The table's scene: the one on the screens of all the players who have not been sent to another."""

    scene: SceneId

    def new_id(self, ids: NewIds) -> str:
        return f"showing-{ids.campaign}"


@record(table="whereabouts", limit=lambda limits: limits.max_seats)
class Whereabouts(Listed):
    """The scene that a player has been sent to, apart from the table's."""

    seat_id: Annotated[str, Ref(Seat)]
    scene: SceneId

    @staticmethod
    def key(seat_id: str) -> str:
        return f"whereabouts-{seat_id}"

    def new_id(self, ids: NewIds) -> str:
        return self.key(self.seat_id)


DarkRange = Annotated[float, Field(ge=0, le=100, allow_inf_nan=False, title=_("Sight in the dark"))]


@record(table="dark_sights", limit=lambda limits: 2 * limits.max_characters)
class DarkSight(Listed):
    """How far a character sees with no light, on every scene. Like a token, it outlives a deleted character."""

    character: WeakCharacterId
    cells: DarkRange

    @staticmethod
    def key(character_id: str) -> str:
        return f"dark-sight-{character_id}"

    @classmethod
    def of(cls, table: Table, character_id: str) -> float:
        found = table.find(cls, cls.key(character_id))
        return found.cells if found else 0.0

    def new_id(self, ids: NewIds) -> str:
        return self.key(self.character)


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
        """A token of the party gives sight: to all the players, or on a scene with `own` sight to its own."""
        character = table.all(Character)[self.character]
        return not self.hidden and (not character.npc or character.borrower_id is not None) and character.is_met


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


_SceneOrGone = Annotated[str, Ref(Scene, if_deleted="drop")]
_Viewer = Annotated[str, Ref(Seat)] | None
"""The seat whose own sight it is, or None for the party's."""


@record(table="sights", limit=lambda limits: (100 + limits.max_seats) * MAX_SCENES, undoable=False)
class Sight(Listed):
    """What the party or one player sees of a scene. It is computed after each command, and is outside undo."""

    retired_fields = ("ground",)

    scene: _SceneOrGone
    seat_id: _Viewer = None
    live: Area = ""
    """The ground in sight now."""
    explored: Area = ""
    """The explored ground as it was when last stored whole. An `Explored` record replaces one sector of it."""
    added: str = ""
    """The stamp of the view that was last explored. Adding it again could shift an edge, and betray a secret."""
    forgotten: Area = ""
    """What was explored in the era before."""
    era: _Count = 0
    width: _Count = 0
    """The width of the picture that these areas were measured on."""
    unnoticed_doors: Annotated[tuple[Key, ...], Field(max_length=limits.MAX_DOORS, fail_fast=True)] = ()
    """The ids of the doors that have opened or closed since this viewer last saw them."""

    @staticmethod
    def key(scene_id: str, seat_id: str | None) -> str:
        return f"sight-{scene_id}-{seat_id}" if seat_id else f"sight-{scene_id}"

    @classmethod
    def of(cls, table: Table, scene: Scene, seat_id: str | None) -> Self:
        """The stored one, or else an empty one."""
        key = cls.key(scene.id, seat_id)
        return table.find(cls, key) or cls(key, scene.position, scene.id, seat_id)

    def new_id(self, ids: NewIds) -> str:
        return self.key(self.scene, self.seat_id)


@record(table="explored", limit=limits.MAX_EXPLORED_SECTORS, undoable=False)
class Explored(Listed):
    """One sector of the ground that the party or a player has explored, so that a step stores only what it changes."""

    scene: _SceneOrGone
    seat_id: _Viewer
    across: _Count
    down: _Count
    area: Area

    @property
    def sector(self) -> tuple[int, int]:
        return self.across, self.down

    @staticmethod
    def key(scene_id: str, seat_id: str | None, sector: tuple[int, int]) -> str:
        return f"explored-{scene_id}-{seat_id or 'party'}-{sector[0]}-{sector[1]}"

    def new_id(self, ids: NewIds) -> str:
        return self.key(self.scene, self.seat_id, self.sector)


def shown_scene(table: Table, seat: Seat | None = None) -> Scene | None:
    """The scene on a seat's screen, or with no seat the table's. A display has one only if every player is on it."""
    shown: ShownScene | Whereabouts | None = table.one(ShownScene)
    if seat and not seat.gm and (sent := table.all(Whereabouts)):
        seats = table.players if seat.display else [seat]
        places = [sent.get(Whereabouts.key(each.id), shown) for each in seats]
        shown = places[0] if len({place and place.scene for place in places}) == 1 else None
    return table.all(Scene).get(shown.scene) if shown else None


def shown_scenes(table: Table) -> list[Scene]:
    """The table's scene, and then those that players have been sent to."""
    showings: list[ShownScene | Whereabouts] = [*table.all(ShownScene).values(), *table.all(Whereabouts).values()]
    return [scene for key in dict.fromkeys(each.scene for each in showings) if (scene := table.find(Scene, key))]


def is_split(table: Table) -> bool:
    """Whether players may see different things."""
    return bool(table.all(Whereabouts)) or any(scene.has_own_sight for scene in shown_scenes(table))


def viewable_scene(table: Table, seat: Seat, scene_id: str) -> Scene:
    scene = table.all(Scene).get(scene_id)
    if scene and (seat.gm or scene.is_shown_to(table, seat)):
        return scene
    raise Missing(_("There is no such scene, or it is not being shown."))
