"""A step stores and sends what it changes, and ground in sectors is the same ground."""

import json
from random import Random

import pytest
import shapely

from app.features.maps.geometry import areas
from app.features.maps.geometry.ground import Ground
from app.features.maps.model import Explored, Scene
from app.features.maps.views import outlines
from app.features.maps.views.feed import OpenMap
from tests.maps.board import Board

SCENE = Scene("scene", 0, "", "grid", 3000, 2500)


def applied(old, difference):
    """As docs/api/maps.md says."""
    corners = [number for ring in old for number in ring]
    pairs = (zip(ring[::2], ring[1::2], strict=True) for ring in difference)
    return [[n for a, b in ring for n in (corners[2 * b : 2 * (b - a)] if a < 0 else (a, b))] for ring in pairs]


def blot(chance):
    centre = chance.choice([1024, 2048, chance.uniform(0, 3000)]), chance.choice([1024, chance.uniform(0, 2500)])
    return shapely.Point(centre).buffer(chance.uniform(20, 700), quad_segs=3) & areas.whole(SCENE)


@pytest.mark.parametrize("seed", range(10))
def test_ground_that_grows_by_sectors_has_no_cracks_and_nothing_more(seed):
    chance, ground, plain = Random(seed), Ground.of(SCENE, ""), shapely.Polygon()
    for _ in range(8):
        more = blot(chance)
        ground, plain = ground.grown_by(areas.pack(more), 4), plain | more
    whole = areas.unpack(ground.whole())
    assert whole.covers(plain.buffer(-1))
    assert plain.buffer(1).covers(whole)
    assert ground.share() == pytest.approx(plain.area / 3000 / 2500, rel=0.001)


@pytest.mark.parametrize("seed", range(20))
def test_an_outlines_difference_gives_the_outline(seed):
    chance = Random(seed)
    first = blot(chance) | blot(chance)
    old, new = (areas.outline(areas.pack(areas.simplified(each))) for each in (first, first ^ blot(chance)))
    assert applied(old, outlines.difference(old, new)) == new
    assert outlines.difference([], new) == new
    assert all(len(ring) == 2 for ring in outlines.difference(new[:1], new[:1]))


def test_a_step_stores_and_sends_only_the_sector_that_it_uncovers(field):
    board = Board(field.table.system, columns=60, rows=10)
    board.gm("edit_scene", fog="sight", dark=True)
    for column in range(3, 56, 2):
        board.move("Gwen", "Wren", column, 2 + column % 4)
    feed = OpenMap(differences=True)
    had = board.items("Ann", "ground", differences=True)
    board.move("Ann", "Wren", 56, 5)
    assert [after.sector for before, after in board.changes.changes[Explored]] == [(5, 0)]
    frame = feed.next_frame(board.changes, board.seat("Ann"))
    (sent,) = (item for item in json.loads(frame)["map"] if item["kind"] == "ground")
    now = board.items("Ann", "ground", differences=True)
    assert had | {"5/0": {"rings": applied(had["5/0"]["rings"], sent["value"]["rings"])}} == now
    assert len(frame) < 1_200 < len(json.dumps(now))

    board.move("Ann", "Wren", 55, 5)
    assert Explored not in board.changes.changes
