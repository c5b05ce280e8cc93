"""A token's move: the path that it takes, what that costs, and whether the turn allows it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Literal, NamedTuple

import numpy as np

from app.engine import Seat, Table, slow_work
from app.features.characters.model import Character, playable
from app.features.encounters import turn_budget
from app.features.encounters.model import Encounter
from app.features.maps.geometry import grid
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.limits import MAX_CELLS_SEARCHED, Destination
from app.features.maps.model import Paint, Point, Scene, Token
from app.features.maps.movement import placement
from app.features.maps.movement.gridless import gridless_path
from app.features.maps.movement.pathfinding import Blocker, Path, cheapest_path
from app.features.maps.movement.placement import is_on_this_side
from app.features.maps.movement.terrain import terrain_of
from app.features.maps.visibility import Vision
from app.rules import Missing, _, ngettext, units_of

# How many half cells back from a closed door a token looks for somewhere to stop.
_STOPS_TRIED = 12
Verdict = Literal["free", "move", "double", "far", "held", "blocked"]


class Measure(NamedTuple):
    """A move's path, and what the rules make of it. Lengths are in the campaign's unit."""

    points: list[Point]
    distance: float
    cost: float
    verdict: Verdict = "free"
    left: float | None = None
    halves: float = 0
    """How many half moves it would take out of the turn."""
    objection: str = ""
    waypoints: Sequence[Point] = ()


class Mover:
    """A token about to move, with the ground, the walls and the other tokens as the seat that moves it knows them.

    With `from_memory`, a player takes each door to be as they last saw it.
    """

    def __init__(self, table: Table, scene: Scene, token: Token, seat: Seat, from_memory: bool = False) -> None:
        self.table, self.scene, self.token, self.gm = table, scene, token, seat.gm
        vision = Vision.of(table, scene, seat)
        flipped = vision.sight.unnoticed_doors if from_memory and not seat.gm else ()
        geometry = wall_geometry(table, scene, flipped) if scene.fog == "sight" else None
        tokens = [other for other in scene.tokens(table) if other.id != token.id]
        if seat.gm:
            self.terrain = terrain_of(scene, geometry, None, Paint.of(table, scene).hindering)
            # Even a GM's move shows its cost to the players, so it must not go round a hidden token.
            self.others = [other for other in tokens if not other.is_hidden(table)]
        else:
            self.terrain = terrain_of(scene, geometry, vision.known if geometry else None, vision.known_hindering())
            self.others = vision.seen_tokens(tokens)

    def landing(self, token: Token, aim: Point, snap: bool) -> Point:
        """Where a dropped token lands. A large one with no room on a corner of the grid takes a cell's centre."""
        if self.gm:
            return placement.gm_landing(self.table, self.scene, token, aim, snap)
        place = grid.landing(self.scene, aim, token.size, snap)
        return place if token.size <= 1 or self.terrain.can_stand_at(place) else grid.landing(self.scene, aim, 1, snap)

    def move_with(self, places: Mapping[str, Point], snap: bool) -> None:
        """Treat the tokens of these characters as already standing where they are going."""
        for at, other in enumerate(self.others):
            if other.character in places:
                x, y = self.landing(other, places[other.character], snap)
                self.others[at] = replace(other, x=x, y=y)

    def objection_to(self, place: Point) -> str:
        """Why the token cannot end there, if someone is in its way."""
        under = (other for other in self.others if placement.overlap(self.scene, place, self.token.size, other))
        names = [self.table.all(Character)[other.character].name for other in under]
        return _("{name} is already there.", name=min(names)) if names else ""

    def path(self, stops: list[Point], past_anyone: bool = False) -> Path | None:
        """The cheapest path from each stop to the next. All the legs share one budget of cells to search."""
        if len(stops) > 2:
            slow_work()
        blockers = () if past_anyone else self._blockers()
        points, length, cost, budget = stops[:1], 0.0, 0.0, MAX_CELLS_SEARCHED
        for start, end in (leg for leg in pairwise(stops) if leg[0] != leg[1]):
            if self.scene.grid == "none":
                leg = gridless_path(self.terrain, start, end, blockers, budget)
            else:
                leg = cheapest_path(self.terrain, start, end, self.token.size, blockers, budget)
            if leg is None:
                return None
            points, length, cost = [*points, *leg.points[1:]], length + leg.length, cost + leg.cost
            budget -= leg.searched
        return Path(points if len(points) > 1 else points * 2, length, cost)

    def _blockers(self) -> tuple[Blocker, ...]:
        """The tokens of the other side that are not down, except any that this token starts on top of."""
        characters, token = self.table.all(Character), self.token
        foes = (
            t for t in self.others if characters[t.character].is_opponent != characters[token.character].is_opponent
        )
        standing = (foe for foe in foes if not characters[foe.character].sheet.depleted)
        apart = (foe for foe in standing if not placement.overlap(self.scene, token.point, token.size, foe))
        return tuple(Blocker(foe.point, foe.size / 2) for foe in apart)


def movable_token(table: Table, seat: Seat, scene: Scene, character_id: str) -> Token:
    character = playable(table, seat, character_id)
    token = scene.token(table, character_id)
    if token is None or not (seat.gm or Vision.of(table, scene, seat).sees_token(token)):
        raise Missing(_("{name} has no token on this scene.", name=character.name))
    return token


def measure(
    table: Table, seat: Seat, scene: Scene, steps: Sequence[Destination], waypoints: list[float], snap: bool
) -> Measure:
    """The move of the first step's token, as its mover expects it. The other steps' tokens move with it."""
    mover = _mover(table, seat, scene, steps, snap, from_memory=True)
    aims = [*grid.paired(waypoints), (steps[0].x, steps[0].y)]
    return _measured(mover, seat, [mover.landing(mover.token, aim, snap) for aim in aims])


def cut_short(
    table: Table, seat: Seat, scene: Scene, steps: Sequence[Destination], plan: Measure, snap: bool
) -> Measure | None:
    """If a player's path meets a door that has closed out of sight, the move as far as that door."""
    if seat.gm or scene.fog != "sight" or not Vision.of(table, scene, seat).sight.unnoticed_doors:
        return None
    walls = wall_geometry(table, scene).solid_as_seen
    if not (walls.touches(plan.points[-1]) or any(walls.blocks(*leg) for leg in pairwise(plan.points))):
        return None
    mover = _mover(table, seat, scene, steps, snap, from_memory=False)
    for point in islice(reversed(list(_passed(walls, plan.points, scene.cell / 2))), _STOPS_TRIED):
        place = mover.landing(mover.token, point, snap)
        if is_on_this_side(walls, point, place) and not (move := _measured(mover, seat, [place])).objection:
            return move
    return _measured(mover, seat, plan.points[:1])


def _passed(walls: Obstacles, path: list[Point], spacing: float) -> Iterator[Point]:
    """Points along a path, up to the first wall."""
    for start, end in pairwise(path):
        for x, y in np.linspace(start, end, math.ceil(math.dist(start, end) / spacing) + 1)[1:].tolist():
            if not is_on_this_side(walls, start, (x, y)):
                return
            yield x, y


def _mover(
    table: Table, seat: Seat, scene: Scene, steps: Sequence[Destination], snap: bool, from_memory: bool
) -> Mover:
    mover = Mover(table, scene, movable_token(table, seat, scene, steps[0].character), seat, from_memory)
    mover.move_with({step.character: (step.x, step.y) for step in steps[1:]}, snap)
    return mover


def _measured(mover: Mover, seat: Seat, places: list[Point]) -> Measure:
    table, scene, token = mover.table, mover.scene, mover.token
    stops = [token.point, *places]
    path, objection = mover.path(stops), mover.objection_to(stops[-1]) if stops[-1] != stops[0] else ""
    if path is None:
        cells = grid.cells_along(scene, stops)
        path = Path(stops, cells, cells) if scene.grid == "none" else Path(stops, round(cells), round(cells))
        # A GM's token goes through anything, in a straight line.
        if not (objection or seat.gm):
            objection = _("{name} can see no way there.", name=table.all(Character)[token.character].name)
    units = units_of(table.campaign.house_rules)
    distance, cost = (grid.in_units(scene, cells, units) for cells in (path.length, path.cost))
    plain = Measure(list(path.points), distance, cost, waypoints=places[:-1])
    if objection:
        return plain._replace(verdict="blocked", objection=objection)
    return _judged(table, seat, scene, token, plain)


def _judged(table: Table, seat: Seat, scene: Scene, token: Token, move: Measure) -> Measure:
    character, referee, encounter = table.all(Character)[token.character], table.system.referee, table.one(Encounter)
    if not scene.is_shown(table) or scene.kind == "mood" or table.pause or len(set(move.points)) == 1:
        return move
    if objection := referee.rooted(character.figure(), seat.gm, fighting=encounter is not None):
        return move._replace(verdict="held", objection=objection)
    for blocks_turn in table.features.blocks_turn if encounter else ():
        if objection := blocks_turn(table, character.id):
            return move._replace(verdict="held", objection=objection)
    if encounter is None or not turn_budget.is_counted(table, encounter, character):
        return move
    if character.id != encounter.active:
        return move._replace(verdict="held", objection=_("It is not {name}’s turn.", name=character.name))
    if (stride := referee.stride_of(character.figure(), units_of(table.campaign.house_rules))) is None:
        return move
    single, most = (round(halves * stride / 2, 2) for halves in turn_budget.halves_left(encounter.spent[character.id]))
    if move.cost > most:
        facts = {"name": character.name, "cost": move.cost}
        if units_of(table.campaign.house_rules) == "feet":
            objection = ngettext(
                "{name} can move {count:g} more foot this turn, and that takes {cost:g}.",
                "{name} can move {count:g} more feet this turn, and that takes {cost:g}.",
                most,
                **facts,
            )
        else:
            objection = ngettext(
                "{name} can move {count:g} more metre this turn, and that takes {cost:g}.",
                "{name} can move {count:g} more metres this turn, and that takes {cost:g}.",
                most,
                **facts,
            )
        return move._replace(verdict="far", left=most, objection=objection)
    verdict: Verdict = "move" if move.cost <= single else "double"
    halves = move.cost * 2 / stride if stride else 0
    return move._replace(verdict=verdict, left=single if verdict == "move" else most, halves=halves)
