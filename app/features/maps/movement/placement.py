"""Where a token is put when nobody drags it: on a free cell, and on its own side of the walls."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from app.engine import Table
from app.features.maps.geometry import grid
from app.features.maps.geometry.ground import Ground
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.model import Point, Scene, Token

_CELLS_TRIED = 600
# In cells. Tokens of sizes and at places between whole cells can overlap by this much, and count as side by side.
_SLACK = 0.27
# A cell and its neighbours.
_NEARBY = 9
# How far a token steps off a wall, in cells. They are tried in this order.
_STEPS_ASIDE = (1 / 4, 1 / 10, 1 / 25, 1 / 60)
# West first. They are turned a little, so that none runs along a wall that follows the grid.
_DIRECTIONS = [(math.cos(n * math.pi / 4 + 0.1), math.sin(n * math.pi / 4 + 0.1)) for n in (4, 6, 0, 2, 5, 7, 1, 3)]


def overlap(scene: Scene, point: Point, size: float, other: Token) -> bool:
    """Whether a token here would be on the other."""
    return grid.cells_between(scene, point, other.point) < (size + other.size) / 2 - _SLACK


def off_the_walls(table: Table, scene: Scene, point: Point) -> Point:
    """The point, or if it is on a wall one just beside it: on the side where the party is, if that can be told."""
    walls = wall_geometry(table, scene).solid
    if not walls.touches(point):
        return point
    party = [t.point for t in scene.party(table) if not walls.touches(t.point)]
    others = walls.apart_from(point)
    for reach in (scene.cell * share for share in _STEPS_ASIDE):
        around = (grid.on_scene(scene, (point[0] + x * reach, point[1] + y * reach)) for x, y in _DIRECTIONS)
        if clear := [place for place in around if not (walls.touches(place) or others.blocks(point, place))]:
            return max(clear, key=lambda place: sum(not walls.blocks(place, friend) for friend in party))
    return point


def is_on_this_side(walls: Obstacles, start: Point, place: Point) -> bool:
    """Whether a place is clear of the walls, with none between it and `start`."""
    return not (walls.touches(place) or walls.blocks(start, place))


def free_cells(
    scene: Scene, walls: Obstacles | None, known: Ground | None, centre: Point, others: Iterable[Token]
) -> Iterator[Point]:
    """The free cells, ever farther from the centre. When they run out, the centre itself for ever."""
    taken = {cell for t in others for cell in grid.cells_within(scene, t.point, max(t.size, 1) / 2)}
    for place in islice(grid.around(scene, centre), _CELLS_TRIED):
        cell = grid.cells_under(scene, place)[0]
        if (
            cell not in taken
            and (known is None or known.contains(place))
            and (not walls or is_on_this_side(walls, centre, place))
        ):
            taken.add(cell)
            yield place
    while True:
        yield centre


def clear_of_tokens(table: Table, scene: Scene, aim: Point, mover: Token | None = None) -> Point:
    """`aim`, or if a token is there the nearest place on this side of the walls where none is.

    What players will see does not step round a hidden token, which would show where that is.
    """
    size, unseen = (mover.size, mover.is_hidden(table)) if mover else (1, False)
    others = [t for t in scene.tokens(table) if t != mover and (unseen or not t.is_hidden(table))]

    def is_free(place: Point) -> bool:
        return not any(overlap(scene, place, size, other) for other in others)

    if is_free(aim):
        return aim
    walls, start = wall_geometry(table, scene).solid, off_the_walls(table, scene, aim)
    places = islice(grid.around(scene, aim, size), _CELLS_TRIED)
    return next((place for place in places if is_free(place) and is_on_this_side(walls, start, place)), aim)


def nearest_place(
    table: Table, scene: Scene, start: Point, aim: Point, size: float, others: Sequence[Token] = ()
) -> Point:
    """The place on the grid for a token that is nearest to `aim`, with no wall between it and `start`.

    It is clear of the `others` if it can be. With no place nearby, or no grid, it is `start`, or just off its wall.
    """
    walls, aside = wall_geometry(table, scene).solid, off_the_walls(table, scene, start)
    centres = () if scene.grid == "none" else (aim, start)
    near = (place for centre in centres for place in islice(grid.around(scene, centre, size), _NEARBY))
    places = sorted(near, key=lambda place: (math.dist(place, aim), math.dist(place, aside)))
    apart = walls if aside == start else walls.apart_from(start)
    reachable = [place for place in places if is_on_this_side(walls, aside, place) and not apart.blocks(start, place)]
    free = (place for place in reachable if not any(overlap(scene, place, size, other) for other in others))
    return next(free, reachable[0] if reachable else aside)


def gm_landing(table: Table, scene: Scene, token: Token, aim: Point, snap: bool) -> Point:
    """Where a token that a GM drops lands. Snapping never takes a party's token onto a wall, or over one."""
    place = grid.landing(scene, aim, token.size, snap)
    if snap and scene.fog == "sight" and token.is_in_party(table):
        walls, aim = wall_geometry(table, scene).solid, grid.on_scene(scene, aim)
        if not is_on_this_side(walls, aim, place):
            return nearest_place(table, scene, aim, aim, token.size)
    return place
