"""Props, and where the players last saw them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from app.engine import FileId, Key, Listed, Name, Ref, Seat, Table, record
from app.engine.references import NewIds
from app.features.maps.contents import SceneContent
from app.features.maps.model import Coordinate, Length, Scene, SceneId, Sight
from app.features.picture_library.model import Pixels
from app.rules import _

MAX_PROPS, MAX_PROPS_IN_ALL = 200, 2_000
MAX_REMEMBERED = 2 * MAX_PROPS
"""For one viewer of one scene. Deleted props count, since undo may bring them back."""
MIN_CELLS, MAX_CELLS = 0.1, 200
"""The length of a prop's longer side."""


@dataclass(frozen=True, slots=True)
class Place:
    """How a prop lies. `x` and `y` are its centre."""

    x: Coordinate
    y: Coordinate
    width: Length
    height: Length
    turn: Annotated[float, Field(ge=0, le=360)]
    """Clockwise, in degrees."""
    layer: int
    """A higher one lies on top. Players never get it, since the gaps would count the props that they do not see."""
    version: Key
    """A new random id with each move, turn or resize. It keeps the stamps of a prop's parts from telling its size."""

    def scaled(self, by: float) -> "Place":
        width, height = max(self.width * by, 0.001), max(self.height * by, 0.001)
        return replace(self, x=self.x * by, y=self.y * by, width=width, height=height)


@record(
    table="props",
    limit=MAX_PROPS_IN_ALL,
    missing=_("There is no such prop on that scene."),
    too_many=lambda limit: _("A campaign can have at most {limit:,} props.", limit=limit),
)
class Prop(Listed):
    scene: SceneId
    name: Name
    picture: FileId
    digest: Key
    """What viewers know the picture by. The file's id stays on the server, since `set_portrait` would take it."""
    pixels: Pixels
    """The width of the picture."""
    place: Place
    hidden: bool = False
    locked: bool = False


def props_on(table: Table, scene: Scene) -> list[Prop]:
    return scene.holding(table, Prop)


PROPS = SceneContent(Prop, lambda prop, by: replace(prop, place=prop.place.scaled(by)))


@record(table="seen_props", limit=Sight.spec.limit, undoable=False)
class SeenProps(Listed):
    """Where the party, or one player, last saw each prop of a scene. It belongs to a `Sight`, and is outside undo."""

    scene: Annotated[str, Ref(Scene, if_deleted="drop")]
    seat_id: Annotated[str, Ref(Seat)] | None
    width: Annotated[int, Field(ge=1)]
    """The width of the scene's picture when these places were measured."""
    places: Annotated[
        Mapping[Annotated[str, Ref(Prop, if_deleted="drop")], Place], Field(max_length=MAX_REMEMBERED)
    ] = field(default_factory=dict)

    @staticmethod
    def key(scene_id: str, seat_id: str | None) -> str:
        return f"seen-props-{scene_id}-{seat_id or 'party'}"

    def new_id(self, ids: NewIds) -> str:
        return self.key(self.scene, self.seat_id)
