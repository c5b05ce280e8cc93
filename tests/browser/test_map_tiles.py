"""A map's tiles come a few at a time, and all of them in the end."""

import pytest
from PIL import Image

from tests.browser.board import Board, send
from tests.browser.test_scenes import pick
from tests.maps.pictures.files import saved

TILE = "**/tiles/*/*/*"
AT_ONCE = 6
# At three device pixels to one, the whole picture is in view at full size: 4 x 3 tiles, and the smallest level's one.
SIZE, TILES = (2_000, 1_500), 13


def is_red(red, green, blue):
    return red > 200 and green < 60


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
    board.shows((50, 50), is_red)


def test_requests_that_hang_give_up_their_places(held):
    board, routes = held
    finish = let_all_through(board, routes)
    board.page.clock.fast_forward(21_000)
    finish()


def test_under_fog_one_request_takes_in_all_the_steps_since_the_last_and_a_failed_one_is_made_again(server, person):
    gm, routes = person("Greta"), []
    gm.found(server.host_link)
    gm.go("Scenes")
    pick(gm.page.get_by_label("Add a map or a picture"), "Field_20x15.png", saved(Image.new("RGB", SIZE, "red")))
    scene = Board(gm).records("scene")["id"]

    def reveal(left):
        send(gm, "paint_fog", scene=scene, paint="reveal", shape="rect", points=[left, 0, left + 100, 1500])

    reveal(0)
    reveal(1900)
    send(gm, "show_scene", scene=scene)
    ann = person("Ann").join(gm.invite)
    board = Board(ann)
    board.shows((50, 750), is_red)
    ann.page.route("**/blocks?*", lambda route: routes.append(route))
    for left in range(100, 900, 100):
        reveal(left)
    board.until(lambda: board.records("ground")[0]["box"]["width"], lambda width: width > 850)
    board.until(lambda: len(routes), bool)
    assert len(routes) == 1
    routes[0].fulfill(status=429, body="Too many requests")
    board.until(lambda: len(routes), lambda count: count == 2)
    routes[1].continue_()
    for x in range(50, 900, 100):
        board.shows((x, 750), is_red)
    assert not is_red(*board.colour((950, 750)))
