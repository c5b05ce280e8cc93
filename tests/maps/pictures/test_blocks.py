"""A screen under fog gets each block of the picture about once, and nothing of what is covered."""

import gzip
from itertools import groupby

import numpy as np
import pytest
from PIL import Image

from tests.maps.pictures.files import noise, pixels, saved
from tests.support.clients import answer, bearer, refusal
from tests.support.uploads import upload

# Level 0 is stored as JPEG, and the others without loss.
SIZE = (2203, 1999)
PLACES = [(0, 1, 1), (0, 2, 1), (0, 4, 3), (1, 0, 0), (1, 1, 0), (3, 0, 0)]
FIRST, SECOND, CORNER = (603, 597, 1101, 903), (1101, 597, 1251, 903), (2101, 1901, 2203, 1999)


class Screen:
    """As docs/api/scenes.md says."""

    def __init__(self, site, path, token=""):
        self.post = lambda **body: site.http.post(path, json=body, headers=bearer(token) if token else {})
        self.grades = {place: np.zeros((64, 64), np.uint8) for place in PLACES}
        self.blocks = {place: np.zeros((64, 64, 8, 8, 3)) for place in PLACES}

    def fetch(self):
        tiles = [
            {"level": level, "x": x, "y": y, "grades": [[len(list(run)), int(n)] for n, run in groupby(grades.flat)]}
            for (level, x, y), grades in self.grades.items()
        ]
        self.data = self.post(tiles=tiles).raise_for_status().content
        data = gzip.decompress(self.data)
        self.news = np.frombuffer(data, np.uint8, 4096 * len(PLACES)).reshape(-1, 64, 64)
        jpeg = data[self.news.size :]
        sheet = iter(pixels(jpeg).reshape(-1, 8, 64, 8, 3).swapaxes(1, 2).reshape(-1, 8, 8, 3) if jpeg else ())
        for place, grades in zip(PLACES, self.news, strict=True):
            for row, column in np.argwhere(grades):
                self.grades[place][row, column], self.blocks[place][row, column] = grades[row, column], next(sheet)
        return self.data

    def tile(self, *place):
        return self.blocks[place].swapaxes(1, 2).reshape(512, 512, 3)


def shown(site, gm, ann, picture):
    scene = answer(upload(gm, saved(Image.fromarray(picture))), 201)["id"]
    reveal(gm, scene, FIRST, CORNER)
    gm.do("show_scene", scene=scene)
    return scene, Screen(site, f"{ann.path}/scenes/{scene}/blocks", ann.token)


def reveal(gm, scene, *boxes):
    for box in boxes:
        gm.do("paint_fog", scene=scene, paint="reveal", shape="rect", points=box)


def test_pictures_that_differ_only_under_the_fog_give_the_same_bytes(site, gm, ann):
    (one, other), sent = np.zeros((2, 1999, 2203, 3), np.uint8), []
    for seed, picture in enumerate((one, other)):
        picture[550:950, 550:1300], picture[1850:, 2050:] = noise((750, 400), seed), noise((153, 149), seed)
    for left, top, right, bottom in (FIRST, SECOND, CORNER):
        other[top:bottom, left:right] = one[top:bottom, left:right]
    for picture in (one, other):
        scene, screen = shown(site, gm, ann, picture)
        screen.fetch()
        reveal(gm, scene, SECOND)
        sent.append([screen.fetch(), Screen(site, f"{ann.path}/scenes/{scene}/blocks", ann.token).fetch()])
        reveal(gm, scene, (1251, 597, 1257, 903))
        sent[-1].append(screen.fetch())
    assert sent[0][:2] == sent[1][:2]
    assert sent[0][2] != sent[1][2]


def test_a_screen_gets_what_is_uncovered_once_and_in_its_place(site, gm, ann):
    down, across = np.indices(SIZE[::-1])
    picture = np.dstack([across // 10, down // 10, np.full_like(down, 200)]).astype(np.uint8)
    scene, screen = shown(site, gm, ann, picture)
    screen.fetch()
    whole = np.array(list(screen.grades.values())) == 5
    screen.fetch()
    assert not screen.news.any()
    reveal(gm, scene, SECOND)
    screen.fetch()
    assert not screen.news[whole].any()
    assert np.count_nonzero(screen.news[1]) < (150 / 8 + 2) * (306 / 8 + 2)

    level_0 = np.hstack([screen.tile(0, 1, 1), screen.tile(0, 2, 1)])
    assert np.abs(level_0[85:391, 91:739] - picture[597:903, 603:1251]).max() < 8
    assert np.abs(screen.tile(0, 4, 3)[365:463, 53:155] - picture[1901:, 2101:]).max() < 8
    assert np.abs(screen.tile(1, 0, 0)[299:451, 302:] - picture[598:902:2, 604:1024:2]).max() < 8
    assert level_0[:80].max() == level_0[:, 744:].max() == 0

    token = gm.do("add_display")["token"]
    fresh = Screen(site, f"{ann.path}/scenes/{scene}/blocks", ann.token).fetch()
    assert Screen(site, f"/display/{token}/scenes/{scene}/blocks").fetch() == fresh
    assert Screen(site, f"{gm.path}/scenes/{scene}/blocks?as_player=true", gm.token).fetch() == fresh
    assert Screen(site, f"{gm.path}/scenes/{scene}/blocks", gm.token).fetch() != fresh
    assert (
        Screen(site, f"{ann.path}/scenes/{scene}/blocks?as_seat={gm.view()['you']['id']}", ann.token).fetch() == fresh
    )
    gm.do("show_scene", scene=None)
    assert "not being shown" in refusal(screen.post(tiles=[{"level": 0, "x": 1, "y": 1}]), 404)


@pytest.mark.parametrize(
    ("tiles", "status", "words"),
    [
        ([{"level": 1, "x": 0, "y": 0}], 404, "nothing to see"),
        ([{"level": 0, "x": 1, "y": 0}], 404, "nothing to see"),
        ([{"level": 0, "x": 0, "y": 0, "grades": [[4095, 0]]}], 422, "4,096 blocks"),
        ([{"level": 0, "x": 0, "y": 0}] * 33, 422, "32"),
    ],
)
def test_a_request_for_what_cannot_be_is_refused(site, gm, tiles, status, words):
    scene = answer(upload(gm, saved(Image.new("RGB", (300, 200)))), 201)["id"]
    assert words in refusal(Screen(site, f"{gm.path}/scenes/{scene}/blocks", gm.token).post(tiles=tiles), status)
