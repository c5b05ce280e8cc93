"""An area of effect while someone aims it."""

from typing import Literal, NotRequired, TypedDict

from app.engine import Seat
from app.features.areas import shielding
from app.features.areas.footprint import Footprint
from app.features.areas.strike import catchable
from app.features.areas.views import AimView, aim_view, rings
from app.features.characters.model import Character
from app.features.maps.limits import Pixel
from app.features.maps.signals import MapSignal
from app.features.maps.visibility import Vision
from app.rules import Aim, units_of


class AimingView(TypedDict):
    outline: list[list[int]]
    aim: AimView | None
    reached: NotRequired[list[list[int]]]
    inside: NotRequired[list[str]]


class Aiming(MapSignal):
    """With no `area`, it is put away."""

    type: Literal["aiming"]
    area: Aim | None = None
    stretch: tuple[Pixel, Pixel] | None = None
    """A place that sets the area's size and direction."""
    shared: bool = True

    @property
    def is_slow_for_sender(self) -> bool:
        """Only the sender is told whom the area catches, which takes a look at the walls."""
        return self.area is not None

    def view(self, vision: Vision, sender: Seat, gm: bool, yours: bool) -> AimingView | None:
        if not yours and (not self.shared or (sender.gm and not gm)):
            return None
        if self.area is None:
            return {"outline": [], "aim": None}
        table = vision.table
        footprint = Footprint.of(vision.scene, self.area, units := units_of(table.campaign.house_rules))
        if self.stretch:
            footprint = footprint.stretched_to(self.stretch, units)
        # A cone or a line starts on its sender's token, which another player may not see.
        if not (gm or yours or vision.sees(footprint.origin)):
            return None
        value: AimingView = {"outline": rings(footprint.ground()), "aim": aim_view(table, footprint)}
        if yours:
            tokens = catchable(table, vision.scene)
            if gm:
                walls = shielding.real_walls(table, vision.scene)
            else:
                walls = shielding.walls_as_known(vision, shielding.corners_around(footprint))
                tokens = [t for t in vision.seen_tokens(tokens) if table.all(Character)[t.character].known_to(sender)]
            value["reached"] = rings(shielding.reached(footprint, walls))
            value["inside"] = [token.character for token in shielding.caught(footprint, walls, tokens)]
        return value
