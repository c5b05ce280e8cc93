"""The sight polygon against the plainest test there is: does the line to a point cross a wall?"""

import random

import numpy as np
import pytest
import shapely

from app.features.maps.geometry import areas, obstacles
from app.features.maps.geometry.raycasting import shadows_in
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.model import Walls, shown_scene


def built(board, walls):
    scene = shown_scene(board.table)
    layer = Walls(Walls.key(scene.id), 1, scene.id, {str(n): wall for n, wall in enumerate(walls)})
    return wall_geometry(board.table.with_record(layer), scene).opaque


def scattered(chance, count, length, step=1):
    starts = [(chance.randrange(0, 2000, step), chance.randrange(0, 1000, step)) for _ in range(count)]
    return [(x, y, *(n + chance.randrange(-length, length + 1, step) for n in (x, y))) for x, y in starts]


@pytest.mark.parametrize("seed", range(12))
def test_a_point_is_seen_if_no_wall_is_in_the_way(field, seed, monkeypatch):
    monkeypatch.setattr("app.features.maps.geometry.walls.OVERHANG", 0)
    chance = random.Random(seed)
    # On a coarse lattice walls overlap, touch, and line up with the eye.
    walls = [w for w in scattered(chance, 20 * seed + 3, 300, step=100 if seed % 2 else 1) if w[:2] != w[2:]]
    lines = shapely.multilinestrings(np.reshape(walls, (-1, 2, 2)))
    eye = next(at for at in ((x, 550) for x in range(950, 2000, 30)) if lines.distance(shapely.Point(at)) > 1)
    view = built(field, walls).view(eye)
    points = [(chance.gauss(eye[0], 150), chance.gauss(eye[1], 150)) for _ in range(300)]
    clear = [p for p in points if view.boundary.distance(shapely.Point(p)) > 1 and 0 < p[1] < 1000]
    seen = [view.contains(shapely.Point(point)) for point in clear]
    assert seen == [not lines.intersects(shapely.LineString([eye, point])) for point in clear]
    assert any(seen)


@pytest.mark.parametrize("seed", range(6))
def test_walls_out_of_sight_leave_no_trace_in_the_outline(field, seed):
    walls, eye = scattered(random.Random(seed), 150, 200), (1000.5, 500.5)
    view = built(field, walls).view(eye)
    near = [wall for wall in walls if view.distance(shapely.LineString([wall[:2], wall[2:]])) < 10]
    assert len(near) < len(walls)
    assert areas.outline(areas.pack(built(field, near).view(eye))) == areas.outline(areas.pack(view))


def test_a_lights_view_is_cached_until_a_wall_comes_within_its_reach(field):
    room, light = [(500, 0, 500, 1000)], ((100, 100), 600)
    view = built(field, room).view(*light)
    assert built(field, [*room, (900, 0, 900, 50)]).view(*light) is view
    assert built(field, [*room, (300, 0, 300, 500)]).view(*light).area < view.area


def test_past_the_limit_of_shadows_sight_ends_early(field, monkeypatch):
    monkeypatch.setattr(obstacles, "MAX_SHADOWS", 100)
    eye = 1000.5, 500.5
    view = built(field, scattered(random.Random(0), 1000, 4)).view(eye)
    assert len(shadows_in(view, eye)) <= 100
    assert 50_000 < view.area < 500_000
