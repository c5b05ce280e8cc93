"""Pings, drags and rulers, as far as each viewer may see them."""

from abc import abstractmethod
from typing import Annotated, Literal, NotRequired, TypedDict

from pydantic import Field

from app.engine import Seat, Table
from app.engine.messages import Feed, Signal
from app.engine.views.declarations import Value
from app.features.characters.model import Character
from app.features.maps.geometry import grid
from app.features.maps.limits import Destination, Pixel, Trail, Waypoints
from app.features.maps.model import Scene
from app.features.maps.movement.moves import Measure, measure
from app.features.maps.views.feed import OpenMap, for_reader, frame, item
from app.features.maps.visibility import Vision
from app.i18n import translated
from app.rules import Gap, Id, Refusal, _, in_units, join, ngettext, units_of


class BeaconView(TypedDict):
    x: float
    y: float
    focus: bool


class MeasureView(TypedDict):
    points: list[float]
    waypoints: list[float]
    distance: float
    cost: float
    left: float | None
    verdict: str
    text: str


class MoveView(TypedDict):
    character: str
    x: float
    y: float


class DragView(TypedDict):
    moves: list[MoveView]
    done: bool
    measure: NotRequired[MeasureView]


class RulerView(TypedDict):
    points: list[float]
    distance: float
    band: str
    text: str


class MapSignal(Signal):
    scene: Id

    def is_allowed(self, table: Table, sender: Seat) -> bool:
        scene = table.find(Scene, self.scene)
        return scene is not None and (
            sender.gm or (scene.is_shown_to(table, sender) and not (sender.display or table.pause))
        )

    def frame(self, table: Table, sender: Seat, viewer: Seat, feed: Feed) -> bytes:
        if not isinstance(feed, OpenMap) or (table.pause and not viewer.gm):
            return b""
        audience, yours = feed.audience(table, viewer), viewer.id == sender.id
        if audience is None or audience.scene_id != self.scene:
            return b""
        if value := self.view(audience.vision(table), sender, audience.gm, yours):
            value = {**for_reader(value), "name": sender.name, "yours": yours}
            return frame([item(type(self).__name__.lower(), sender.id, value)])
        return b""

    @abstractmethod
    def view(self, vision: Vision, sender: Seat, gm: bool, yours: bool) -> Value | None:
        """`gm` is whether the viewer sees the map as a GM, and `yours` whether the viewer is the sender."""


class Beacon(MapSignal):
    """A ping: look here."""

    type: Literal["beacon"]
    x: Pixel
    y: Pixel
    focus: bool = False

    def view(self, vision: Vision, sender: Seat, gm: bool, yours: bool) -> BeaconView | None:
        if _is_from_afar(vision, sender) and not vision.knows((self.x, self.y)):
            return None
        return {"x": self.x, "y": self.y, "focus": self.focus and sender.gm}


class Drag(MapSignal):
    """Tokens on their way, before the drop."""

    type: Literal["drag"]
    moves: list[Destination] = Field(min_length=1, max_length=50, fail_fast=True)
    waypoints: Waypoints = Field([])
    snap: bool = True
    done: bool = False

    @property
    def is_slow_for_sender(self) -> bool:
        """Only the sender is shown the path and its cost, which can take a search of the map."""
        return not self.done

    def view(self, vision: Vision, sender: Seat, gm: bool, yours: bool) -> DragView | None:
        value = DragView(moves=_moves(vision, sender, self, gm or (yours and not sender.gm)), done=self.done)
        if (
            value["moves"]
            and yours
            and not self.done
            and (measured := _measure(vision.table, vision.scene, sender, self))
        ):
            value["measure"] = measured
        return value if value["moves"] else None


class Ruler(MapSignal):
    type: Literal["ruler"]
    points: Annotated[Trail, Field(max_length=40)] = Field([])
    snap: bool = True
    character: Id | None = None
    shared: bool = False

    def view(self, vision: Vision, sender: Seat, gm: bool, yours: bool) -> RulerView | None:
        if not (self.shared or gm or yours or not sender.gm):
            return None
        ruler = _ruler(vision.table, vision.scene, sender, self, yours)
        if not _is_from_afar(vision, sender):
            return ruler
        if ruler["points"]:
            return ruler if all(map(vision.sees, grid.paired(ruler["points"]))) else None
        # Even putting it away is told only to those who see the sender. Other screens drop a silent ruler.
        seen = vision.seen_tokens(vision.scene.party(vision.table))
        return ruler if any(vision.table.all(Character)[token.character].played_by(sender) for token in seen) else None


SIGNALS = (Beacon, Drag, Ruler)


def _is_from_afar(vision: Vision, sender: Seat) -> bool:
    """Whether the sender is another player with a sight of their own, whose signal could show where they are."""
    return vision.seat_id not in (None, sender.id) and not sender.gm


def _measure(table: Table, scene: Scene, sender: Seat, drag: Drag) -> MeasureView | None:
    try:
        move = measure(table, sender, scene, drag.moves, drag.waypoints, drag.snap)
    except Refusal:
        return None
    return {
        "points": grid.flat(move.points),
        "waypoints": grid.flat(move.waypoints),
        "distance": move.distance,
        "cost": move.cost,
        "left": move.left,
        "verdict": move.verdict,
        "text": _measure_text(move, units_of(table.campaign.house_rules)),
    }


def _moves(vision: Vision, sender: Seat, drag: Drag, sees_all: bool) -> list[MoveView]:
    """Unless the viewer `sees_all`, a token is left out while it is dragged over ground where they could not see it."""
    table, moves = vision.table, list[MoveView]()
    for step in drag.moves:
        token = vision.scene.token(table, step.character)
        if token is None or not table.all(Character)[step.character].playable_by(sender):
            continue
        seen = vision.sees_token(token)
        x, y = token.point if drag.done else (step.x, step.y)
        is_in_view = vision.knows if vision.looks_through(token) else vision.sees
        if (seen or sender.gm) and (sees_all or (seen and (drag.done or is_in_view((x, y))))):
            moves.append({"character": step.character, "x": x, "y": y})
    return moves


def _measure_text(move: Measure, units: str) -> str:
    length = _length(move.distance, units)
    if move.cost != move.distance:
        length = _("{length}, {cost:,.10g} with hindering ground", length=length, cost=round(move.cost, 1))
    left = ngettext("{count:,.10g} left", "{count:,.10g} left", round(max(0, (move.left or 0) - move.cost), 1))
    verdicts = {"free": [], "move": [left], "double": [_("Double move"), left], "far": [_("Too far for this turn")]}
    # A sentence can lose its full stop only once it is translated. A signal is rendered for one language at a time.
    return join(" · ", [length, *verdicts.get(move.verdict, [translated(move.objection).removesuffix(".")])])


def _ruler(table: Table, scene: Scene, sender: Seat, ruler: Ruler, yours: bool) -> RulerView:
    points = [grid.landing(scene, point, 1, ruler.snap) for point in grid.paired(ruler.points)]
    if len(points) < 2:
        return {"points": [], "distance": 0, "band": "", "text": ""}
    cells, units = grid.cells_along(scene, points), units_of(table.campaign.house_rules)
    # Only the sender is told of weapons, which may be on a secret sheet.
    character = table.all(Character).get(ruler.character or "")
    figure = character.figure() if character and yours and character.playable_by(sender) else None
    gap = Gap(grid.in_units(scene, cells, units), grid.is_adjacent(cells))
    band = table.system.referee.range_band(gap, units, figure)
    length = _length(cells * scene.scale, scene.unit) if scene.unit in ("miles", "km") else _length(gap.distance, units)
    text = join(" · ", [length, band]) if band else length
    return {"points": grid.flat(points), "distance": gap.distance, "band": band, "text": text}


def _length(value: float, unit: str) -> str:
    return in_units(round(value, 1), unit)
