"""Finding the grid that is drawn on a map, and none where there is none."""

from base64 import b64encode

import pytest
from PIL import Image

from app.imaging.drawn_grid import find_grid
from tests.maps.pictures.drawn import as_jpeg, bricks, gridded, hexes, terrain, worst_miss
from tests.maps.pictures.files import saved, uvtt
from tests.support.clients import answer
from tests.support.uploads import upload

SIZE, GRID = (1000, 800), (47.3, 12.5, 30)
GROUND = terrain(SIZE, 1)
WITH = {
    "dark": lambda: gridded(GROUND, *GRID, opacity=0.9, width=3),
    "faint": lambda: gridded(GROUND, *GRID, opacity=0.08),
    "light": lambda: gridded(GROUND, *GRID, colour="white"),
    "a poor JPEG": lambda: as_jpeg(gridded(GROUND, *GRID), 20),
    "on a part": lambda: gridded(GROUND, *GRID, part=(0.1, 0.2, 0.5, 0.7)),
    "over planks": lambda: gridded(bricks(GROUND, 120, 20, None), *GRID),
    "over tiles of half its size": lambda: gridded(
        gridded(GROUND, GRID[0] / 2, *GRID[1:], opacity=1, part=(0, 0, 0.6, 0.6)), *GRID, opacity=0.2
    ),
    "with every fifth line heavy": lambda: gridded(gridded(GROUND, *GRID), GRID[0] * 5, *GRID[1:], opacity=1, width=3),
    "ink on nothing": lambda: gridded(Image.new("RGBA", SIZE), *GRID),
}
WITHOUT = {
    "ground": lambda: GROUND,
    "a poor JPEG": lambda: as_jpeg(GROUND, 5),
    "blank": lambda: Image.new("RGB", SIZE),
    "a sliver": lambda: GROUND.resize((1000, 3)),
    "the smallest that is searched": lambda: GROUND.resize((69, 69)),
    "a strip": lambda: GROUND.resize((3000, 70)),
    "bricks": lambda: bricks(GROUND, 60, 30),
    "stacked bricks": lambda: bricks(GROUND, 60, 30, 0),
    "planks": lambda: bricks(GROUND, 200, 25, 0.25),
    "hexes": lambda: hexes(GROUND, 50),
}


@pytest.mark.parametrize("kind", WITH)
def test_a_grid_is_found_to_within_a_pixel(kind):
    assert worst_miss(find_grid(WITH[kind]()), SIZE, *GRID) < 1


@pytest.mark.parametrize("kind", WITHOUT)
def test_a_picture_with_no_grid_gets_none(kind):
    assert find_grid(WITHOUT[kind]()) is None


def test_a_whole_cell_from_the_corner_is_given_in_whole_numbers():
    assert find_grid(gridded(GROUND, 50)) == (50, 0, 0)


def test_a_new_map_gets_the_drawn_grid_unless_its_file_or_name_gives_one(gm):
    data = saved(gridded(GROUND, 50, 20, 30), "JPEG")
    made = answer(upload(gm, data), 201)
    found = pytest.approx({"source": "picture", "cell": 50, "offset_x": 20, "offset_y": 30}, abs=0.3)
    assert (made["aligned"], made["columns"], made["grid"]) == (True, 20, found)
    scene = gm.view()["scenes"][0]
    assert [scene[key] for key in ("cell", "offset_x", "offset_y")] == pytest.approx([50, 20, 30], abs=0.3)
    named = answer(upload(gm, data, "Ford 10x8.jpg"), 201)["grid"]
    assert named == {"source": "name", "cell": 100, "offset_x": 0, "offset_y": 0}
    stated = uvtt(size=(5, 4), square=200, image=b64encode(data).decode())
    assert answer(upload(gm, stated), 201)["grid"]["cell"] == 200
    assert answer(upload(gm, data, kind="mood"), 201)["grid"] is None
