"""A token's move: the way that it takes, what that costs, and whether the turn allows it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Literal, NamedTuple

import numpy as np

from app.engine import Change, Seat, Table, UndoStep
from app.engine.slow import slow_work
from app.features.characters.access import playable
from app.features.characters.model import Character
from app.features.encounters import turn_budget
from app.features.encounters.model import Encounter
from app.features.maps import visibility
from app.features.maps.geometry import grid
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.inputs import Step
from app.features.maps.limits import MAX_CELLS_SEARCHED
from app.features.maps.model import (
    Paint,
    Point,
    Scene,
    Sight,
    Token,
    is_hidden,
    is_scene_shown,
    layer,
    token_of,
    tokens_on,
)
from app.features.maps.movement import placement
from app.features.maps.movement.gridless import short_way
from app.features.maps.movement.pathfinding import Blocker, Way, cheapest_way
from app.features.maps.movement.placement import is_on_this_side
from app.features.maps.movement.terrain import terrain_of
from app.rules import Missing, Stale, units_of

# Half cells back from a closed door, in search of somewhere to stop.
_STOPS_TRIED = 12
Verdict = Literal["free", "move", "double", "far", "held", "blocked"]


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
    waypoints: Sequence[Point] = ()


class Mover:
    """With `from_memory`, a player's mover takes each door to be as the party last saw it."""

    def __init__(self, table: Table, scene: Scene, token: Token, gm: bool, from_memory: bool = False) -> None:
        self.table, self.scene, self.token, self.gm = table, scene, token, gm
        flipped = layer(table, Sight, scene).unnoticed_doors if from_memory and not gm else ()
        barriers = wall_geometry(table, scene, flipped) if scene.fog == "sight" else None
        tokens = [other for other in tokens_on(table, scene) if other.id != token.id]
        if gm:
            self.terrain = terrain_of(scene, barriers, None, layer(table, Paint, scene).hindering)
            # Even a GM's move shows its cost to the players, so it must not go round a hidden token.
            self.others = [other for other in tokens if not is_hidden(table, other)]
        else:
            known = visibility.known_ground(table, scene) if barriers else None
            self.terrain = terrain_of(scene, barriers, known, visibility.known_hindering(table, scene))
            self.others = visibility.seen_tokens(table, scene, tokens)

    def landing(self, token: Token, aim: Point, snap: bool) -> Point:
        """A large token that has no room on a corner of the grid, as in a narrow passage, takes a cell's centre."""
        if self.gm:
            return placement.gm_landing(self.table, self.scene, token, aim, snap)
        place = grid.landing(self.scene, aim, token.size, snap)
        return place if token.size <= 1 or self.terrain.can_stand_at(place) else grid.landing(self.scene, aim, 1, snap)

    def move_with(self, places: Mapping[str, Point], snap: bool) -> None:
        """Take the tokens of these characters to stand where they are going."""
        for at, other in enumerate(self.others):
            if other.character in places:
                x, y = self.landing(other, places[other.character], snap)
                self.others[at] = replace(other, x=x, y=y)

    def objection_to(self, place: Point) -> str:
        """Why the token cannot end there, if someone is in its way."""
        under = (other for other in self.others if placement.overlap(self.scene, place, self.token.size, other))
        names = [self.table.all(Character)[other.character].name for other in under]
        return f"{min(names)} is already there." if names else ""

    def way(self, stops: list[Point], past_anyone: bool = False) -> Way | None:
        """The cheapest from each stop to the next. All the legs share one budget of cells to search."""
        if len(stops) > 2:
            slow_work()
        blockers = () if past_anyone else self._blockers()
        points, length, cost, budget = stops[:1], 0.0, 0.0, MAX_CELLS_SEARCHED
        for start, end in (leg for leg in pairwise(stops) if leg[0] != leg[1]):
            if self.scene.grid == "none":
                leg = short_way(self.terrain, start, end, blockers, budget)
            else:
                leg = cheapest_way(self.terrain, start, end, self.token.size, blockers, budget)
            if leg is None:
                return None
            points, length, cost = points + leg.points[1:], length + leg.length, cost + leg.cost
            budget -= leg.searched
        return Way(points if len(points) > 1 else points * 2, length, cost)

    def _blockers(self) -> tuple[Blocker, ...]:
        """Those of the other side who are on their feet, unless the token starts on top of them."""
        characters, token = self.table.all(Character), self.token
        foes = (
            t for t in self.others if characters[t.character].is_opponent != characters[token.character].is_opponent
        )
        role = (foe for foe in foes if characters[foe.character].sheet.health() != "Down")
        apart = (foe for foe in role if not placement.overlap(self.scene, (token.x, token.y), token.size, foe))
        return tuple(Blocker((foe.x, foe.y), foe.size / 2) for foe in apart)


def movable_token(table: Table, seat: Seat, scene: Scene, character_id: str) -> Token:
    character = playable(table, seat, character_id)
    token = token_of(table, scene, character_id)
    if token is None or not (seat.gm or visibility.sees_token(table, scene, token)):
        raise Missing(f"{character.name} has no token on this scene.")
    return token


def require_way_back(before: Table, act: UndoStep, changes: Iterable[Change]) -> None:
    """A player's undo or redo must not carry a token through a wall or a door, or onto someone who has come since."""
    since = (edit for later in before.history.values() if later.position > act.position for edit in later.edits)
    arrived = {edit["id"] for edit in since if edit["kind"] == "Token" and edit["path"] in ([], ["x"], ["y"])}
    moves = [(a, b) for a, b in changes if isinstance(a, Token) and isinstance(b, Token) and (a.x, a.y) != (b.x, b.y)]
    for token, then in moves:
        mover, place = Mover(before, before.all(Scene)[token.scene], token, gm=False), (then.x, then.y)
        mover.others = [other for other in mover.others if other.id in arrived]
        # Either way round, since a place that was reached through a narrow gap may not look back through it.
        stops = [(token.x, token.y), place]
        ways = (mover.way(ends, past_anyone=True) for ends in (stops, stops[::-1]))
        if (walls := mover.terrain.walls) and (walls.under(place) or not any(ways)):
            raise Stale("A wall or a closed door is in the way.")
        if objection := mover.objection_to(place):
            raise Stale(objection)


def measure(
    table: Table, seat: Seat, scene: Scene, steps: Sequence[Step], waypoints: list[float], snap: bool
) -> Measure:
    """The move of the first step's token, as its mover expects it. The other steps' tokens move with it."""
    mover = _mover(table, seat, scene, steps, snap, from_memory=True)
    aims = [*grid.paired(waypoints), (steps[0].x, steps[0].y)]
    return _measured(mover, seat, [mover.landing(mover.token, aim, snap) for aim in aims])


def cut_short(
    table: Table, seat: Seat, scene: Scene, steps: Sequence[Step], plan: Measure, snap: bool
) -> Measure | None:
    """If a player's way meets a door that has closed out of sight, the move as far as that door."""
    if seat.gm or scene.fog != "sight" or not layer(table, Sight, scene).unnoticed_doors:
        return None
    walls = wall_geometry(table, scene).solid_as_seen
    if not (walls.under(plan.points[-1]) or any(walls.between(*leg) for leg in pairwise(plan.points))):
        return None
    mover = _mover(table, seat, scene, steps, snap, from_memory=False)
    for point in islice(reversed(list(_passed(walls, plan.points, scene.cell / 2))), _STOPS_TRIED):
        place = mover.landing(mover.token, point, snap)
        if is_on_this_side(walls, point, place) and not (move := _measured(mover, seat, [place])).objection:
            return move
    return _measured(mover, seat, plan.points[:1])


def _passed(walls: Obstacles, way: list[Point], spacing: float) -> Iterator[Point]:
    """Points along a way, up to the first wall."""
    for start, end in pairwise(way):
        for x, y in np.linspace(start, end, math.ceil(math.dist(start, end) / spacing) + 1)[1:].tolist():
            if not is_on_this_side(walls, start, (x, y)):
                return
            yield x, y


def _mover(table: Table, seat: Seat, scene: Scene, steps: Sequence[Step], snap: bool, from_memory: bool) -> Mover:
    mover = Mover(table, scene, movable_token(table, seat, scene, steps[0].character), seat.gm, from_memory)
    mover.move_with({step.character: (step.x, step.y) for step in steps[1:]}, snap)
    return mover


def _measured(mover: Mover, seat: Seat, places: list[Point]) -> Measure:
    table, scene, token = mover.table, mover.scene, mover.token
    stops = [(token.x, token.y), *places]
    way, objection = mover.way(stops), mover.objection_to(stops[-1]) if stops[-1] != stops[0] else ""
    if way is None:
        cells = grid.cells_along(scene, stops)
        way = Way(stops, cells, cells) if scene.grid == "none" else Way(stops, round(cells), round(cells))
        # A GM's token goes through anything, in a straight line.
        objection = objection or (
            "" if seat.gm else f"{table.all(Character)[token.character].name} can see no way there."
        )
    units = units_of(table.campaign.house_rules)
    distance, cost = (grid.in_units(scene, cells, units) for cells in (way.length, way.cost))
    plain = Measure(way.points, distance, cost, waypoints=places[:-1])
    if objection:
        return plain._replace(verdict="blocked", objection=objection)
    return _against_the_turn(table, seat, scene, token, plain)


def _against_the_turn(table: Table, seat: Seat, scene: Scene, token: Token, move: Measure) -> Measure:
    character, referee, encounter = table.all(Character)[token.character], table.system.referee, table.one(Encounter)
    stride = referee.stride(units_of(table.campaign.house_rules))
    if not is_scene_shown(table, scene.id) or scene.kind == "mood" or table.pause or len(set(move.points)) == 1:
        return move
    if objection := referee.rooted(character.figure(), seat.gm, fighting=encounter is not None):
        return move._replace(verdict="held", objection=objection)
    for blocks_turn in table.features.blocks_turn if encounter else ():
        if objection := blocks_turn(table, character.id):
            return move._replace(verdict="held", objection=objection)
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
