"""A map's tiles come a few at a time, and all of them in the end."""

import pytest
from PIL import Image

from tests.browser.board import Board
from tests.browser.test_scenes import pick
from tests.maps.pictures.files import saved

TILE = "**/tiles/*/*/*"
AT_ONCE = 6
# At three device pixels to one, the whole picture is in view at full size: 4 x 3 tiles, and the smallest level's one.
SIZE, TILES = (2_000, 1_500), 13


@pytest.fixture
def held(server, person):
    """The GM's map, and its first requests for tiles, which nothing answers."""
    gm, routes = person("Greta", device_scale_factor=3), []
    gm.found(server.host_link)
    gm.page.clock.install()
    gm.page.route(TILE, lambda route: routes.append(route))
    gm.go("Scenes")
    pick(gm.page.get_by_label("Add a map or a picture"), "Field_20x15.png", saved(Image.new("RGB", SIZE, "red")))
    board = Board(gm)
    board.until(lambda: len(routes), lambda count: count >= AT_ONCE)
    return board, routes


def let_all_through(board, routes):
    """Answers each later request, until every tile has come."""
    arrived, waiting = set(), len(routes)
    board.page.on("response", lambda response: "/tiles/" in response.url and response.ok and arrived.add(response.url))

    def answer():
        nonlocal waiting
        batch, waiting = routes[waiting:], len(routes)
        assert len(batch) <= AT_ONCE
        for route in batch:
            route.continue_()
        return len(arrived)

    return lambda: board.until(answer, lambda count: count == TILES)


def test_tiles_come_a_few_at_a_time_and_refused_ones_are_asked_for_again(held):
    board, routes = held
    assert len(routes) == AT_ONCE
    finish = let_all_through(board, routes)
    for route in routes[:AT_ONCE]:
        route.fulfill(status=429, body="Too many requests")
    finish()
    board.shows((50, 50), lambda red, green, blue: red > 200 and green < 60)


def test_requests_that_hang_give_up_their_places(held):
    board, routes = held
    finish = let_all_through(board, routes)
    board.page.clock.fast_forward(21_000)
    finish()
