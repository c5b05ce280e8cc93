"""A token's move: the way that it takes, what that costs, and whether the turn allows it."""

import math
from collections.abc import Iterable
from itertools import compress, pairwise
from typing import Literal, NamedTuple

import numpy as np

from app.rules import Missing, Stale, units_of
from app.table import access, owed, turn_budget
from app.table.action import Change
from app.table.maps import areas, grid, seeing
from app.table.maps.barriers import barriers_of
from app.table.maps.finding import layer, token_of
from app.table.maps.inputs import Step
from app.table.maps.records import Fittings, Paint, Point, Scene, Token
from app.table.records import Seat
from app.table.state import Table

Verdict = Literal["free", "move", "double", "far", "held", "blocked"]
_MOST_TURNS = 8


class Measure(NamedTuple):
    """Lengths are in the campaign's unit."""

    points: list[Point]
    distance: float
    cost: float
    verdict: Verdict = "free"
    left: float | None = None
    halves: float = 0
    """Of a move, which it would take out of the turn."""
    objection: str = ""


def movable(table: Table, seat: Seat, scene: Scene, character_id: str) -> Token:
    character = access.playable(table, seat, character_id)
    token = token_of(table, scene, character_id)
    if token is None or not (seat.gm or seeing.sees_token(table, scene, token)):
        raise Missing(f"{character.name} has no token on this scene.")
    return token


def require_no_door_shut(before: Table, changes: Iterable[Change]) -> None:
    """Undo and redo must not carry a player's token through a door that has been closed since."""
    scene = before.shown_scene
    moves = [(a.x, a.y, b.x, b.y) for a, b in changes if isinstance(a, Token) and isinstance(b, Token)]
    if moves and scene and scene.fog == "sight":
        doors = layer(before, Fittings, scene).doors.values()
        shut = [door.points for door in doors if door.state != "open" and seeing.sees_door(before, scene, door)]
        if shut and areas.crossings(np.array(moves), np.array(shut)).any():
            raise Stale("A closed door is in the way.")


def measure(table: Table, seat: Seat, scene: Scene, step: Step, trail: list[float], snap: bool) -> Measure:
    token = movable(table, seat, scene, step.character)
    start, aim = (token.x, token.y), (step.x, step.y)
    end = grid.landing(scene, aim, token.size, snap)
    way = _way(table, seat, scene, start, grid.paired(trail), end) if scene.fog == "sight" else [start, end]
    points, units = way or [start, end], units_of(table.campaign.house_rules)
    cells = grid.cells_along(scene, points)
    slowed = grid.tidy(cells + _hindered_cells(table, seat, scene, points))
    plain = Measure(points, grid.in_units(scene, cells, units), grid.in_units(scene, slowed, units))
    if way is None and not seat.gm:
        name = table.characters[token.character].name
        return plain._replace(verdict="blocked", objection=f"{name} can see no way there.")
    return _against_the_turn(table, seat, scene, token, plain)


def _way(table: Table, seat: Seat, scene: Scene, start: Point, trail: list[Point], end: Point) -> list[Point] | None:
    """The trail, pulled taut round the walls. A player's is over known ground, or it could feel out unseen walls."""
    barriers, way = barriers_of(table, scene).solid, [start]
    ahead = [*(grid.on_scene(scene, point) for point in trail), end]
    known = areas.touches(None if seat.gm else seeing.known_ground(table, scene), ahead)
    if not known[-1]:
        return None
    if not barriers.between(start, end):
        return None if barriers.under(end) else [start, end]
    ahead = list(compress(ahead, known))
    for _ in range(_MOST_TURNS + 1):
        clear = (n for n, stopped in reversed(list(enumerate(barriers.between(way[-1], p) for p in ahead))) if not stopped)
        if (farthest := next((n for n in clear if not barriers.under(ahead[n])), None)) is None:
            return None
        way.append(ahead[farthest])
        del ahead[: farthest + 1]
        if not ahead:
            return way
    return None


def _hindered_cells(table: Table, seat: Seat, scene: Scene, points: list[Point]) -> float:
    area = layer(table, Paint, scene).hindering if seat.gm else seeing.known_hindering(table, scene)
    legs = [leg for leg in pairwise(points) if leg[0] != leg[1]] if area else []
    cells = sum(grid.cells_between(scene, *leg) * areas.length_within(area, *leg) / math.dist(*leg) for leg in legs)
    # Half cells, since a move starts and ends at a centre and a brush is never exact.
    return cells if scene.grid == "none" else round(cells * 2) / 2


def _against_the_turn(table: Table, seat: Seat, scene: Scene, token: Token, move: Measure) -> Measure:
    character, referee, encounter = table.characters[token.character], table.system.referee, table.encounter
    stride = referee.stride(units_of(table.campaign.house_rules))
    if not table.shows(scene.id) or scene.kind == "mood" or table.pause or not move.distance:
        return move
    if objection := referee.rooted(character.figure(), seat.gm, fighting=encounter is not None):
        return move._replace(verdict="held", objection=objection)
    if encounter and (asks := owed.by(table, character.id)):
        return move._replace(verdict="held", objection=f"{character.name} must first make the {asks[0].stat} roll.")
    if encounter is None or not turn_budget.is_counted(encounter, character):
        return move
    if character.id != encounter.active:
        return move._replace(verdict="held", objection=f"It is not {character.name}’s turn.")
    if stride is None:
        return move
    single, most = (round(halves * stride / 2, 2) for halves in turn_budget.halves_left(encounter.spent[character.id]))
    if move.cost > most:
        units = units_of(table.campaign.house_rules)
        objection = f"{character.name} can move {most:g} more {units} this turn, and that takes {move.cost:g}."
        return move._replace(verdict="far", left=most, objection=objection)
    verdict: Verdict = "move" if move.cost <= single else "double"
    return move._replace(verdict=verdict, left=single if verdict == "move" else most, halves=move.cost * 2 / stride)
