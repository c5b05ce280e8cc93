"""Pings, drags and rulers, as far as each viewer may see them."""

from app.engine import Seat, Table
from app.engine.views.viewer import View
from app.features.characters.model import Character
from app.features.maps import visibility
from app.features.maps.geometry import areas, grid
from app.features.maps.model import Scene, is_in_party, token_of
from app.features.maps.movement.moves import Measure, measure
from app.features.maps.signals import Beacon, Drag, Ruler, Signal
from app.features.maps.views.watching import Watch, item
from app.rules import Gap, Refusal, units_of


def signal_item(table: Table, seat: Seat, watch: Watch, sender: Seat, signal: Signal) -> View | None:
    scene = watch.scene_at(table, seat)
    if scene is None or scene.id != signal.scene or (table.pause and not seat.gm):
        return None
    yours = seat.id == sender.id
    audience = (watch.as_gm(seat), yours)
    if audience not in signal.memo:
        value = _value(table, scene, sender, signal, watch.as_gm(seat), yours)
        signal.memo[audience] = value and item(signal.kind, sender.id, value | {"name": sender.name, "yours": yours})
    heard: View | None = signal.memo[audience]
    return heard


def _value(table: Table, scene: Scene, sender: Seat, signal: Signal, gm: bool, yours: bool) -> View | None:
    if isinstance(signal, Beacon):
        return {"x": signal.x, "y": signal.y, "focus": signal.focus and sender.gm}
    if isinstance(signal, Ruler):
        private = sender.gm and not (signal.shared or gm or yours)
        return None if private else _ruler(table, scene, sender, signal, yours)
    assert isinstance(signal, Drag)
    moves = _moves(table, scene, sender, signal, gm or (yours and not sender.gm))
    value: View = {"moves": moves, "done": signal.done}
    if moves and yours and not signal.done and (found := measure_of(table, sender, signal)):
        value["measure"] = found
    return value if moves else None


def measure_of(table: Table, sender: Seat, drag: Drag) -> View | None:
    """The drag keeps it, so that it can be worked out beforehand in a thread."""
    if "measure" not in drag.memo:
        try:
            move = measure(table, sender, table.all(Scene)[drag.scene], drag.moves, drag.waypoints, drag.snap)
            drag.memo["measure"] = _measure(table, move)
        except Refusal:
            drag.memo["measure"] = None
    found: View | None = drag.memo["measure"]
    return found


def _moves(table: Table, scene: Scene, sender: Seat, drag: Drag, anywhere: bool) -> list[View]:
    moves = []
    for step in drag.moves:
        token = token_of(table, scene, step.character)
        if token is None or not table.all(Character)[step.character].playable_by(sender):
            continue
        seen = visibility.sees_token(table, scene, token)
        x, y = (token.x, token.y) if drag.done else (step.x, step.y)
        ground = (visibility.known_ground if is_in_party(table, token) else visibility.ground_in_sight)(table, scene)
        if (seen or sender.gm) and (anywhere or (seen and (drag.done or areas.contains(ground, (x, y))))):
            moves.append({"character": step.character, "x": x, "y": y})
    return moves


def _measure(table: Table, move: Measure) -> View:
    units = units_of(table.campaign.house_rules)
    length = _length(move.distance, units)
    if move.cost != move.distance:
        length += f", {_number(move.cost)} with hindering ground"
    left = f"{_number((move.left or 0) - move.cost)} left"
    verdicts = {"free": [], "move": [left], "double": ["Double move", left], "far": ["Too far for this turn"]}
    text = " · ".join([length, *verdicts.get(move.verdict, [move.objection.removesuffix(".")])])
    facts = {name: getattr(move, name) for name in ("distance", "cost", "left", "verdict")}
    return {"points": grid.flat(move.points), "waypoints": grid.flat(move.waypoints), **facts, "text": text}


def _ruler(table: Table, scene: Scene, sender: Seat, ruler: Ruler, yours: bool) -> View:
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
    text = f"{length} · {band}" if band else length
    return {"points": grid.flat(points), "distance": gap.distance, "band": band, "text": text}


def _number(value: float) -> str:
    return f"{max(0, value):,.1f}".removesuffix(".0")


def _length(value: float, unit: str) -> str:
    singular = {"feet": "foot", "metres": "metre", "miles": "mile"}
    return f"{_number(value)} {singular.get(unit, unit) if _number(value) == '1' else unit}"
