"""An area of effect that has been left on a map."""

from typing import Annotated

from pydantic import Field

from app.engine import Listed, Ref, Seat, Table, record
from app.features.areas.footprint import Footprint
from app.features.maps.limits import MAX_SCENES
from app.features.maps.model import Coordinate, Length, Scene, SceneId
from app.rules import AreaShape

MAX_GM_AREAS, MAX_AREAS_OF_A_PLAYER = 50, 10
"""On one scene."""


@record(
    table="areas_of_effect", limit=lambda limits: MAX_SCENES * (MAX_GM_AREAS + MAX_AREAS_OF_A_PLAYER * limits.max_seats)
)
class AreaOfEffect(Listed):
    scene: SceneId
    seat_id: Annotated[str, Ref(Seat, if_deleted="keep")] | None
    """The player who left it, or None for a GM."""
    shape: AreaShape
    x: Coordinate
    y: Coordinate
    reach: Length
    """Its size in pixels, so that it covers the same ground when the grid or the campaign's unit changes."""
    angle: Annotated[float, Field(ge=-360, le=360)]
    hidden: bool = False

    def footprint(self, scene: Scene) -> Footprint:
        return Footprint(scene, self.shape, (self.x, self.y), self.reach, self.angle)


def areas_on(table: Table, scene: Scene) -> list[AreaOfEffect]:
    return scene.holding(table, AreaOfEffect)
