"""Pings, drags and rulers, as far as each viewer may see them."""

from typing import NotRequired, TypedDict

from app.engine import Seat, Table
from app.features.characters.model import Character
from app.features.maps import visibility
from app.features.maps.geometry import areas, grid
from app.features.maps.model import Scene, is_in_party, token_of
from app.features.maps.movement.moves import Measure, measure
from app.features.maps.signals import Beacon, Drag, Ruler, Signal
from app.features.maps.views.feed import Item, OpenMap, item
from app.i18n import _, join, ngettext
from app.rules import Gap, Refusal, units_of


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


def signal_item(
    table: Table, seat: Seat, feed: OpenMap, sender: Seat, signal: Signal, measured: MeasureView | None = None
) -> Item | None:
    """Of the viewer's seat, it uses only whether that is a GM's and whether it is the sender's."""
    scene = feed.scene_for(table, seat)
    if scene is None or scene.id != signal.scene or (table.pause and not seat.gm):
        return None
    gm, yours = feed.as_gm(seat), seat.id == sender.id
    value: BeaconView | RulerView | DragView | None = None
    if isinstance(signal, Beacon):
        value = BeaconView(x=signal.x, y=signal.y, focus=signal.focus and sender.gm)
    elif isinstance(signal, Ruler) and (signal.shared or gm or yours or not sender.gm):
        value = _ruler(table, scene, sender, signal, yours)
    elif isinstance(signal, Drag) and (moves := _moves(table, scene, sender, signal, gm or (yours and not sender.gm))):
        value = DragView(moves=moves, done=signal.done)
        if yours and measured:
            value["measure"] = measured
    return item(signal.kind, sender.id, {**value, "name": sender.name, "yours": yours}) if value else None


def measure_of(table: Table, sender: Seat, drag: Drag) -> MeasureView | None:
    """The path and cost of a drag, which only its sender is shown. Finding the path can be slow."""
    try:
        move = measure(table, sender, table.all(Scene)[drag.scene], drag.moves, drag.waypoints, drag.snap)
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


def _moves(table: Table, scene: Scene, sender: Seat, drag: Drag, sees_all: bool) -> list[MoveView]:
    """Unless the viewer `sees_all`, a token is left out while it is dragged over ground where they could not see it."""
    moves: list[MoveView] = []
    for step in drag.moves:
        token = token_of(table, scene, step.character)
        if token is None or not table.all(Character)[step.character].playable_by(sender):
            continue
        seen = visibility.sees_token(table, scene, token)
        x, y = (token.x, token.y) if drag.done else (step.x, step.y)
        ground = (visibility.known_ground if is_in_party(table, token) else visibility.ground_in_sight)(table, scene)
        if (seen or sender.gm) and (sees_all or (seen and (drag.done or areas.contains(ground, (x, y))))):
            moves.append({"character": step.character, "x": x, "y": y})
    return moves


def _measure_text(move: Measure, units: str) -> str:
    length = _length(move.distance, units)
    if move.cost != move.distance:
        length = _("{length}, {cost} with hindering ground", length=length, cost=_number(move.cost))
    left = _("{distance} left", distance=_number((move.left or 0) - move.cost))
    verdicts = {"free": [], "move": [left], "double": [_("Double move"), left], "far": [_("Too far for this turn")]}
    return join(" · ", [length, *verdicts.get(move.verdict, [move.objection.removesuffix(".")])])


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


def _number(value: float) -> str:
    return f"{max(0, value):,.1f}".removesuffix(".0")


def _length(value: float, unit: str) -> str:
    count, number = round(value, 1), _number(value)
    match unit:
        case "feet":
            return ngettext("{number} foot", "{number} feet", count, number=number)
        case "metres":
            return ngettext("{number} metre", "{number} metres", count, number=number)
        case "miles":
            return ngettext("{number} mile", "{number} miles", count, number=number)
    return _("{number} km", number=number)
