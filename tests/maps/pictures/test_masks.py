"""What is under the fog has no bearing on any byte of any tile, and what is not can be seen."""

import asyncio

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from app.features.maps.routes.cache import Cache
from app.imaging import tiles
from app.imaging.masking import Cover, masked
from tests.maps.pictures.files import noise, pixels

SIZE = (1101, 603)
PILLAR, SHADOW = shapely.Point(300.3, 300.7).buffer(21), shapely.LineString([(100, 90), (700, 411)]).buffer(0.05)
REVEALED = shapely.union_all(
    [shapely.Point(400, 250).buffer(233.3) - PILLAR - SHADOW, shapely.box(900.5, 403, 1200, 700), PILLAR.buffer(-9)]
)


def served(picture, revealed):
    cover = Cover("map", *SIZE, revealed)
    stored = {(level, x, y): data for level, x, y, data in tiles.cut(Image.fromarray(picture))}
    return {place: masked(stored[place], cover, *place) for place in cover.patches}


@pytest.fixture(params=["lossy", "lossless"])
def _stored_either_way(request, monkeypatch):
    if request.param == "lossy":
        monkeypatch.setattr(tiles, "LOSSLESS_PIXELS", 0)


@pytest.fixture(scope="module")
def touched():
    """Every pixel of which any part is covered, found without the code under test."""
    fog = shapely.box(0, 0, *SIZE) - REVEALED
    ys, xs = np.indices(SIZE[::-1])
    found = shapely.contains_xy(fog, xs + 0.5, ys + 0.5)
    near = shapely.contains_xy(fog.boundary.buffer(1), xs + 0.5, ys + 0.5)
    squares = shapely.box(xs[near], ys[near], xs[near] + 1, ys[near] + 1)
    found[near] = shapely.relate_pattern(squares, fog, "T********")
    return found


@pytest.mark.usefixtures("_stored_either_way")
def test_two_pictures_that_differ_only_under_the_fog_give_the_same_bytes(touched):
    one = noise(SIZE, 1)
    other = np.where(touched[..., None], noise(SIZE, 2), one)
    assert served(one, REVEALED) == served(other, REVEALED)
    assert served(one, REVEALED.buffer(1.5)) != served(other, REVEALED.buffer(1.5))


@pytest.mark.usefixtures("_stored_either_way")
def test_revealed_ground_shows_right_up_to_the_fog_and_to_the_pictures_edge(touched):
    seen = np.zeros(SIZE[::-1], bool)
    for (level, x, y), tile in served(np.full((*SIZE[::-1], 3), 220, np.uint8), REVEALED).items():
        if level == 0:
            seen[y * 512 : (y + 1) * 512, x * 512 : (x + 1) * 512] = pixels(tile)[..., 0] > 110
    assert np.array_equal(seen, ~touched)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(*[st.integers(-8, 136).map(lambda n: n * 4) | st.floats(-30, 540)] * 2), min_size=3, max_size=8)
)
def test_no_block_that_the_fog_touches_counts_as_clear(corners):
    revealed = shapely.make_valid(shapely.Polygon(np.round(corners, 1)), method="structure", keep_collapsed=False)
    ys, xs = np.indices((16, 16)) * 32
    share = shapely.area(shapely.intersection(shapely.box(xs, ys, xs + 32, ys + 32), revealed))
    clear = Cover("map", 512, 512, revealed).clear(0, 0, 0, 32)
    assert np.array_equal(clear, share > 32 * 32 - 1e-7)


def test_a_change_of_fog_changes_only_the_stamps_of_the_tiles_that_it_reaches():
    def patches(revealed, picture="map"):
        return Cover(picture, *SIZE, revealed).patches

    before, after = patches(REVEALED), patches(REVEALED | shapely.box(1050, 10, 1060, 20))
    assert {place for place in after if after[place] != before.get(place)} == {(0, 2, 0), (1, 1, 0), (2, 0, 0)}
    assert (0, 0, 1) not in before
    assert patches(shapely.Polygon()) == {}
    assert patches(shapely.box(-5, -5, 2000, 2000)) == patches(None) != patches(None, "another")


async def test_the_cache_makes_a_thing_once_and_keeps_only_what_there_is_room_for():
    cache, made = Cache(4, len), []

    async def get(key):
        async def make():
            made.append(key)
            return key * 2

        return await cache.get(key, make)

    assert await asyncio.gather(get("a"), get("a"), get("b")) == ["aa", "aa", "bb"]
    for key in "acab":
        await get(key)
    assert made == ["a", "b", "c", "b"]
