"""A token's move: the way that it takes, what that costs, and whether the turn allows it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

from app.rules import Missing, Stale, units_of
from app.table import access, owed, turn_budget
from app.table.action import Change
from app.table.maps import grid, seeing
from app.table.maps.barriers import barriers_of
from app.table.maps.finding import is_hidden, layer, token_of, tokens_on
from app.table.maps.gridless import short_way
from app.table.maps.inputs import Step
from app.table.maps.pathfinding import Blocker, Way, cheapest_way
from app.table.maps.placing import landing, overlap
from app.table.maps.records import Paint, Point, Scene, Token
from app.table.maps.terrain import Terrain, terrain_of
from app.table.records import Seat
from app.table.state import Table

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


def movable(table: Table, seat: Seat, scene: Scene, character_id: str) -> Token:
    character = access.playable(table, seat, character_id)
    token = token_of(table, scene, character_id)
    if token is None or not (seat.gm or seeing.sees_token(table, scene, token)):
        raise Missing(f"{character.name} has no token on this scene.")
    return token


def require_way_back(before: Table, changes: Iterable[Change]) -> None:
    """A player's undo or redo must not carry a token through a wall or a door that is there now, or onto someone."""
    scene = before.shown_scene
    moves = [(a, b) for a, b in changes if isinstance(a, Token) and isinstance(b, Token) and (a.x, a.y) != (b.x, b.y)]
    if not (scene and moves):
        return
    terrain, moved = _terrain(before, scene, gm=False), {token.id for token, _ in moves}
    others = [token for token in _noticed(before, scene, gm=False) if token.id not in moved]
    for now, then in moves:
        stops = [(now.x, now.y), (then.x, then.y)]
        # Either way round, since a place that was reached through a narrow gap may not look back through it.
        ways = (_way(terrain, ends, now.size) for ends in (stops, stops[::-1]))
        if terrain.walls and (terrain.walls.under(stops[1]) or not any(ways)):
            raise Stale("A wall or a closed door is in the way.")
        if objection := _occupied(before, scene, then, others):
            raise Stale(objection)


require_no_door_shut = require_way_back


def measure(
    table: Table, seat: Seat, scene: Scene, steps: Sequence[Step], waypoints: list[float], snap: bool
) -> Measure:
    """For the first step's token. The other steps say where the tokens that move with it will stand."""
    token = movable(table, seat, scene, steps[0].character)
    aims = {step.character: (step.x, step.y) for step in reversed(steps)}

    terrain = _terrain(table, scene, seat.gm)

    def stop(each: Token, aim: Point) -> Point:
        """A large token that has no room on a corner of the grid, as in a narrow passage, takes a cell's centre."""
        place = grid.landing(scene, aim, each.size, snap)
        return place if terrain.can_stand_at(place) else grid.landing(scene, aim, 1, snap)

    def landed(each: Token) -> Token:
        x, y = (
            landing(table, seat, scene, each, aims[each.character], snap)
            if seat.gm
            else stop(each, aims[each.character])
        )
        return replace(each, x=x, y=y)

    there, noticed = landed(token), _noticed(table, scene, seat.gm)
    others = [landed(other) if other.character in aims else other for other in noticed if other.id != token.id]
    through = (stop(token, point) for point in grid.paired(waypoints))
    stops = [(token.x, token.y), *through, (there.x, there.y)]
    way = _way(terrain, stops, token.size, _blockers(table, scene, token, others))
    objection = _occupied(table, scene, there, others) if there != token else ""
    if way is None:
        cells = grid.cells_along(scene, stops)
        way = Way(stops, cells, cells) if scene.grid == "none" else Way(stops, round(cells), round(cells))
        # A GM's token goes through anything, in a straight line.
        objection = objection or ("" if seat.gm else f"{table.characters[token.character].name} can see no way there.")
    units = units_of(table.campaign.house_rules)
    distance, cost = (grid.in_units(scene, cells, units) for cells in (way.length, way.cost))
    plain = Measure(way.points, distance, cost, waypoints=stops[1:-1])
    if objection:
        return plain._replace(verdict="blocked", objection=objection)
    return _against_the_turn(table, seat, scene, token, plain)


def _terrain(table: Table, scene: Scene, gm: bool) -> Terrain:
    walls = barriers_of(table, scene).solid if scene.fog == "sight" else None
    if gm:
        return terrain_of(scene, walls, None, layer(table, Paint, scene).hindering)
    known = seeing.known_ground(table, scene) if walls else None
    return terrain_of(scene, walls, known, seeing.known_hindering(table, scene))


def _noticed(table: Table, scene: Scene, gm: bool) -> list[Token]:
    """The tokens that a move must reckon with. Never a hidden one: even a GM's move shows its cost to the players."""
    tokens = tokens_on(table, scene)
    return [t for t in tokens if not is_hidden(table, t)] if gm else seeing.seen_tokens(table, scene, tokens)


def _occupied(table: Table, scene: Scene, token: Token, others: Iterable[Token]) -> str:
    """The objection to a token's standing where it is, if there is one."""
    under = (other.character for other in others if overlap(scene, (token.x, token.y), token.size, other))
    names = [table.characters[key].name for key in under]
    return f"{min(names)} is already there." if names else ""


def _blockers(table: Table, scene: Scene, token: Token, others: Iterable[Token]) -> tuple[Blocker, ...]:
    """Those of the other side who are on their feet, unless the token starts on top of them."""
    side = table.characters[token.character].is_opponent
    foes = [other for other in others if table.characters[other.character].is_opponent != side]
    standing = (foe for foe in foes if table.characters[foe.character].sheet.health() != "Down")
    apart = (foe for foe in standing if not overlap(scene, (token.x, token.y), token.size, foe))
    return tuple(Blocker((foe.x, foe.y), foe.size / 2) for foe in apart)


def _way(terrain: Terrain, stops: list[Point], size: float, blockers: tuple[Blocker, ...] = ()) -> Way | None:
    points, length, cost = stops[:1], 0.0, 0.0
    for start, end in (leg for leg in pairwise(stops) if leg[0] != leg[1]):
        if terrain.scene.grid == "none":
            leg = short_way(terrain, start, end, blockers)
        else:
            leg = cheapest_way(terrain, start, end, size, blockers)
        if leg is None:
            return None
        points, length, cost = points + leg.points[1:], length + leg.length, cost + leg.cost
    return Way(points if len(points) > 1 else points * 2, length, cost)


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
