"""Sight, attacks and moves agree with the oracle on random maps. PROPERTY_RUNS multiplies the number of seeds."""

import math
import os
import random
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest
import shapely

from app.features.maps import visibility
from app.features.maps.geometry import areas
from app.features.maps.geometry.grid import paired
from app.features.maps.model import DoorsAndLights, Scene
from app.rules import Refusal
from app.systems.fast import FAST
from tests.maps.board import Board
from tests.maps.oracle import MARGIN, Oracle, crosses

SEEDS = range(12 * int(os.environ.get("PROPERTY_RUNS", "1")))
GRIDS = ["square", "hex_rows", "square", "none", "square", "hex_columns"]
# In pixels. A straight line may pass this far inside the post of an open door.
POST = 1.1
HEROES = ("Wren", "Tuck")


class RandomMap(Board):
    """Walls along grid lines with doors in them, a wall at a slant, trees, a swamp, and tokens of several sizes."""

    def __init__(self, seed):
        super().__init__(FAST, columns=10, rows=8, grid=GRIDS[seed % len(GRIDS)])
        self.chance = chance = random.Random(seed)
        self.world = replace(self.world, dice=lambda sides: 1)
        if self.record.grid.startswith("hex"):
            self.gm("edit_scene", offset_x=30, offset_y=30)
        column, row = chance.randrange(3, 7), chance.randrange(2, 5)
        self._partition(lambda along: (column * 100, along))
        self._partition(lambda along: (along, row * 100))
        if chance.random() < 0.5:
            self.gm("add_walls", points=[*self.spot(), *self.spot()])
        for x, y in (self.spot() for _ in range(chance.choice([0, 3, 14]))):
            self.gm("add_walls", points=[x - 12, y, x, y - 12, x + 12, y, x, y + 12, x - 12, y])
        x, y = self.spot()
        self.swamp = shapely.box(x - 133.3, y - 133.3, x + 133.3, y + 133.3)
        if self.record.grid != "none":
            self.gm("paint_hindering", shape="rect", points=self.swamp.bounds)
        self.gm("remove_tokens", characters=HEROES)
        self.gm("edit_scene", fog="sight")
        self.do("Gwen", "set_exposure", character="Ogre", exposure="shown")
        self.do("Gwen", "add_to_sheet", character="Wren", field="weapons", key="Bow")
        self.scatter()

    def _partition(self, point):
        self.gm("add_walls", points=[*point(0), *point(1000)])
        for cell in self.chance.sample([0, 2, 4, 6], 3):
            # Half of the doors are centred on a grid line.
            start = cell * 100 + self.chance.choice([0, 50])
            state = self.chance.choice(["open", "open", "open", "closed", "window"])
            self.gm("add_door", points=[*point(start), *point(start + 100)], state=state)

    def scatter(self):
        for name in (*HEROES, "Ogre"):
            if self.record.token(self.table, self.ids[name]):
                self.gm("remove_tokens", characters=[name])
            self.gm("place_tokens", characters=[name], **dict(zip("xy", self.spot(), strict=True)))
            self.gm("edit_tokens", characters=[name], size=self.chance.choice([1, 1, 1, 2, 3]))

    @property
    def record(self):
        return self.table.all(Scene)[self.scene]

    @property
    def oracle(self):
        return Oracle(self.table, self.record)

    def spot(self):
        return self.chance.randrange(20, self.record.width - 20), self.chance.randrange(20, self.record.height - 20)

    def token(self, name):
        return self.record.token(self.table, self.ids[name])

    def at(self, name):
        return self.token(name).x, self.token(name).y

    def towards(self, name, point):
        return [{"character": self.ids[name], "x": point[0], "y": point[1]}]

    def measure(self, point):
        return self.hears("Ann", "Ann", "drag", moves=self.towards("Wren", point))["measure"]

    def toggle_a_door(self):
        door = self.chance.choice(list(DoorsAndLights.of(self.table, self.record).doors))
        self.gm("set_door", door=door, state=self.chance.choice(["open", "closed", "window"]))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_party_sees_what_it_has_a_clear_line_to(seed):
    board, verdicts = RandomMap(seed), set()
    for change in (board.toggle_a_door, board.scatter, board.toggle_a_door):
        change()
        oracle, sight = board.oracle, visibility.Vision.of(board.table, board.record, None).in_sight
        for point in (*filter(oracle.is_inside, oracle.centres()), *(board.spot() for _ in range(30))):
            verdicts.add(expected := oracle.sees([board.at(name) for name in HEROES], point))
            assert expected in (None, areas.contains(sight, point)), point
    assert verdicts >= {True, False}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_attack_needs_a_line_to_some_part_of_its_target(seed):
    board = RandomMap(seed)
    board.gm("paint_fog", paint="reveal", shape="all")
    # So that every weapon is in range.
    board.gm("edit_scene", scale=0.1)
    for _ in range(5):
        board.scatter()
        for weapon in ("Fists", "Bow"):
            radius = board.token("Ogre").size * 50
            expected = board.oracle.can_strike(board.at("Wren"), board.at("Ogre"), radius, melee=weapon == "Fists")
            refusal = ""
            try:
                board.do("Ann", "fast_attack", character="Wren", weapon=weapon, targets=["Ogre"])
            except Refusal as error:
                refusal = str(error)
            assert not refusal or "is between Wren and Ogre" in refusal
            assert expected in (None, not refusal), (weapon, board.token("Wren"), board.token("Ogre"))


def _covers(board, name, point, size=1):
    """Whether a token of this size at a point would be on the named one."""
    other, grid = board.token(name), board.record.grid
    east, south = abs(point[0] - other.x), abs(point[1] - other.y)
    if grid == "square":
        return max(east, south) < (size + other.size) * 50 - 30
    # On hexes, the steps between two centres.
    along, across = (east, south) if grid == "hex_rows" else (south, east)
    rows = across / 86.6
    apart = math.hypot(east, south) / 100 if grid == "none" else max(rows, along / 100 + rows / 2)
    return apart < (size + other.size) / 2 - 0.3


def _bounds(board, end, known):
    """The least and the most that Wren's move can cost, in cells."""
    oracle, start, size = board.oracle, board.at("Wren"), board.token("Wren").size
    in_the_way = "Ogre" in board.tokens("Ann") and not _covers(board, "Ogre", start, size)
    if board.record.grid == "none":
        roomy = known is None and not in_the_way
        return oracle.shortest(start, end, 0.2) - 0.05, oracle.shortest(start, end, 60) + 0.1 if roomy else math.inf
    starts, ends = ([at for at in oracle.centres() if math.dist(at, point) < 72] for point in (start, end))
    if not all(len(cells) == (4 if size == 2 and board.record.grid == "square" else 1) for cells in (starts, ends)):
        return 0, math.inf
    if any(
        math.dist(cells[0], point) not in (0, math.hypot(50, 50)) for cells, point in ((starts, start), (ends, end))
    ):
        return 0, math.inf

    def price(cell):
        return 1 + board.swamp.contains(shapely.Point(cell))

    def is_free(cell):
        return not (in_the_way and _covers(board, "Ogre", cell, size=0.58))

    def is_sure(a, b):
        line = shapely.LineString([a, b])
        is_known = known is None or (oracle.solid.surely_clear(a, b) and known.contains(line.buffer(1)))
        return is_free(b) and is_known and oracle.can_surely_step(a, b)

    firsts = {cell: price(cell) * (cell != start) for cell in starts}
    most = oracle.cheapest(
        {cell: cost for cell, cost in firsts.items() if is_sure(start, cell)},
        [cell for cell in ends if is_sure(cell, end)],
        is_sure,
        price,
    )
    # Over ground that is only glimpsed, or cells that lie on walls, a straight line can be cheaper than any steps.
    if known is not None or any(oracle.solid.touch(cell, MARGIN) for cell in oracle.centres()):
        return 0, most
    inside = oracle.is_inside
    return oracle.cheapest(firsts, ends, oracle.might_step, lambda cell: price(cell) if inside(cell) else 1), most


@pytest.mark.parametrize("revealed", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_move_takes_the_cheapest_legal_way_over_known_ground(seed, revealed):
    board = RandomMap(seed)
    if revealed:
        board.gm("paint_fog", paint="reveal", shape="all")
    if seed % 4 == 3:
        board.gm("remove_tokens", characters=["Ogre"])
    for _ in range(3 if board.record.grid == "none" else 6):
        move, size = board.measure(aim := board.spot()), board.token("Wren").size
        way, cost = paired(move["points"]), move["cost"] / 5
        known = areas.unpack(visibility.Vision.of(board.table, board.record, None).known.whole())
        taken = any(_covers(board, name, way[-1], size) for name in board.tokens("Ann") if name != "Wren")
        if way[0] == way[-1]:
            continue
        if taken or "already there" in move["text"]:
            assert move["verdict"] == "blocked"
            assert any(_covers(board, name, way[-1], size + 0.1) for name in board.tokens("Ann") if name != "Wren")
            continue
        least, most = _bounds(board, way[-1], None if revealed else known)
        if move["verdict"] == "blocked":
            assert most == math.inf, move
            continue
        assert least <= cost <= most, move
        assert board.record.grid == "none" or cost == round(cost)
        assert not any(board.oracle.solid.surely_stop(*leg, inset=POST) for leg in pairwise(way))
        assert board.oracle.are_joined(way[0], way[-1])
        assert known.buffer(0.5).covers(shapely.LineString(way))
        board.on("Ann", "move_tokens", moves=board.towards("Wren", aim))
        assert board.at("Wren") == way[-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_walls_and_tokens_that_players_cannot_see_change_no_way_and_no_refusal(seed):
    board = RandomMap(seed)
    board.gm("remove_tokens", characters=["Ogre"])
    aims = [board.spot() for _ in range(12)]
    before = [board.measure(aim) for aim in aims]
    known = areas.unpack(visibility.Vision.of(board.table, board.record, None).known.whole())
    for x, y in (board.spot() for _ in range(40)):
        ends = [x, y, x + board.chance.randint(-90, 90), y + 40]
        if not known.dwithin(shapely.LineString(paired(ends)), 8):
            board.gm("add_walls", points=ends)
    x, y = aims[0]
    board.gm("place_tokens", characters=["Ogre"], x=x, y=y, hidden=True)
    assert [board.measure(aim) for aim in aims] == before


@pytest.mark.parametrize("seed", SEEDS)
def test_no_party_token_ends_on_or_past_a_wall(seed):
    board = RandomMap(seed)
    chance = board.chance

    def walk():
        x, y = (at + chance.randrange(-250, 251, 50) for at in board.at("Wren"))
        board.on("Ann", "move_tokens", moves=board.towards("Wren", (x, y)), snap=chance.random() < 0.7)

    def build_on_someone():
        x, y = board.at(chance.choice(HEROES))
        board.gm(chance.choice(["add_walls", "add_door"]), points=[x - 30, y - 60, x + 30, y + 60])

    def place_again():
        board.gm("remove_tokens", characters=["Wren"])
        board.on("Ann", "place_tokens", characters=["Wren"])

    def regrid():
        shift = chance.choice([0, 50, 37])
        board.gm("edit_scene", grid=chance.choice(GRIDS), cell=chance.choice([100, 70]), offset_x=shift, offset_y=shift)

    def resize():
        board.gm("edit_tokens", characters=HEROES, size=chance.choice([0.5, 1, 2, 3, 4]))

    def take_back():
        board.do("Ann", chance.choice(["undo", "redo"]))

    for _ in range(30):
        act = chance.choice(
            [walk, walk, resize, resize, regrid, take_back, board.toggle_a_door, build_on_someone, place_again]
        )
        places, before = {name: board.at(name) for name in HEROES}, board.oracle
        with suppress(Refusal):
            act()
        if board.token("Wren") is None:
            board.do("Ann", "redo")
        if act is place_again:
            places["Wren"] = places["Tuck"]
        after = board.oracle.solid.segments
        for name, old in places.items():
            assert not board.oracle.solid.touch(new := board.at(name)), act
            if act in (walk, take_back):
                assert old == new or before.are_joined(old, new), act
            else:
                # A new door may have cut away the wall that stood there.
                assert not any(crosses(old, new, wall) for wall in before.solid.segments if wall in after), act
