"""Fetching all that a player can, and finding no covered pixel and no hidden token."""

import json
from itertools import product

import pytest
from PIL import Image

from tests.maps.pictures.files import halves, pixels, saved
from tests.support.clients import answer, bearer, refusal
from tests.support.uploads import upload

# Large enough for its first level to be stored as JPEG.
SIZE, OPEN = (2200, 2000), (403, 301, 1203, 907)
PLACES = [f"{level}/{x}/{y}" for level in range(5) for x, y in product(range((4 >> level) + 2), repeat=2)]


def secret_map():
    """Green where it will be revealed, and red everywhere else."""
    image = Image.new("RGB", SIZE, (255, 0, 0))
    image.paste((0, 200, 0), OPEN)
    return saved(image)


def every_tile(get, scene, **params):
    """Listed or not."""
    fetched = {place: get(f"/scenes/{scene}/tiles/{place}", **params) for place in PLACES}
    assert {response.status_code for response in fetched.values()} <= {200, 404}
    return {place: response.content for place, response in fetched.items() if response.is_success}


def redness(tile):
    return (pixels(tile)[..., 0] - pixels(tile)[..., 1]).max()


@pytest.fixture
def display(site, gm):
    token = gm.do("add_display")["token"]
    return lambda path="", **params: site.http.get(f"/display/{token}{path}", params=params)


def test_all_that_a_player_can_fetch_holds_no_covered_pixel_and_no_hidden_token(site, gm, ann, display):
    scene = answer(upload(gm, secret_map()), 201)["id"]
    on = {"scene": scene}
    gm.do("paint_fog", **on, paint="reveal", shape="rect", points=OPEN)
    robin, lurker, ghost = ann.add("Robin"), gm.add("Lurker"), gm.add("Ghost", hidden=True)
    for character, x, y in ((robin, 600, 600), (lurker, 1900, 1700), (ghost, 800, 600)):
        gm.do("place_tokens", **on, characters=[character], x=x, y=y)
    path = f"/characters/{ghost}/portrait"
    face = f"{path}/{answer(upload(gm, saved(halves()), to=path), 201)['portrait']}"
    # The GM looks first, so that unmasked tiles are in the server's cache.
    whole = every_tile(gm.get, scene)
    assert (len(whole), redness(whole["3/0/0"]) > 200) == (20 + 6 + 2 + 1, True)
    gm.do("show_scene", **on)

    with ann.socket() as socket, ann.page_socket() as page_socket:
        frames = []
        for each in (socket, page_socket):
            each.send({"type": "open_map"})
            frames += [each.first, *each.until("map")]
        gm.do("move_tokens", **on, moves=[{"character": key, "x": 1500, "y": 1500} for key in (lurker, ghost)])
        frames += socket.drain() + page_socket.drain()
    paths = [ann.page, f"{ann.page}/scenes", f"{ann.page}/scenes/{scene}", f"{ann.page}/scenes/{scene}/thumbnail"]
    paths += [ann.path + path for path in ("", "/log", "/desk", "/export", face, f"/scenes/{scene}/tiles")]
    responses = [site.http.get(path, headers=bearer(ann.token)) for path in paths] + [display(), display(face)]
    assert not any(response.headers["content-type"].startswith(("image", "application/zip")) for response in responses)
    text = json.dumps(frames) + "".join(response.text for response in responses)
    assert [word for word in (robin, lurker, ghost, "Lurker", "Ghost") if word in text] == [robin]

    tiles = every_tile(ann.get, scene, v=answer(gm.get(f"/scenes/{scene}/tiles"))["tiles"]["3/0/0"], as_player=False)
    assert tiles.keys() == answer(ann.get(f"/scenes/{scene}/tiles"))["tiles"].keys()
    assert {place[0] for place in tiles} == set("0123")
    assert max(map(redness, tiles.values())) < 40
    assert min(pixels(tile)[..., 1].max() for tile in tiles.values()) > 180
    assert every_tile(display, scene) == every_tile(gm.get, scene, as_player=True) == tiles


def test_a_picture_is_served_only_to_those_who_may_see_it_now(site, gm, ann, display):
    scene = answer(upload(gm, saved(halves())), 201)["id"]
    listing, tile = f"/scenes/{scene}/tiles", f"/scenes/{scene}/tiles/0/0/0"

    def is_private():
        absent = refusal(ann.get("/scenes/nowhere/tiles"), 404)
        return all(refusal(get(path), 404) == absent for get in (ann.get, display) for path in (listing, tile))

    assert is_private()
    gm.do("show_scene", scene=scene)
    stamp = answer(ann.get(listing))["tiles"]["0/0/0"]
    assert ann.get(tile, v=stamp).headers["cache-control"].startswith("private, max-age")
    assert site.http.get(gm.path + tile).status_code == 401
    assert site.found().get(tile).status_code == 404

    gm.do("paint_fog", scene=scene, paint="reveal", shape="rect", points=[0, 0, 50, 50])
    stale = ann.get(tile, v=stamp)
    assert (stale.headers["cache-control"], pixels(stale.content)[64:].max()) == ("no-store", 0)
    assert answer(display(listing))["tiles"]["0/0/0"] != stamp
    gm.do("show_scene", scene=None)
    assert is_private()

    robin = f"/characters/{ann.add('Robin')}/portrait"
    portrait = answer(upload(ann, saved(halves()), to=robin), 201)["portrait"]
    assert display(f"{robin}/{portrait}").headers["content-type"] == "image/webp"
