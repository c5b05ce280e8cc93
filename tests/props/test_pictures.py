"""The pictures that are stored and served: the library's, a prop's, and a cropped portrait's."""

from io import BytesIO
from uuid import uuid4

import numpy as np
import pytest
import shapely
from PIL import Image

from app.imaging.cutouts import cutout
from tests.maps.pictures.files import halves, noise, saved
from tests.support.clients import answer, bearer, refusal
from tests.support.uploads import upload


def add(gm, image, name="Rug.png"):
    return answer(upload(gm, saved(image), name, "/pictures"), 201)["picture_id"]


def post(client, path, **body):
    return client.site.http.post(client.path + path, json={"id": uuid4().hex} | body, headers=bearer(client.token))


def image_at(client, path, **query):
    return Image.open(BytesIO(client.get(path, **query).content))


def shown_grid(gm):
    scene = gm.do("add_scene", name="Hall", columns=10, rows=8)["scene_id"]
    gm.do("show_scene", scene=scene)
    return scene


def props_of(client):
    with client.socket() as socket:
        socket.send({"type": "open_map"})
        items = socket.until("map")[-1]["map"]
    return {item["id"]: item["value"] for item in items if item["kind"] == "prop"}


def test_the_library_keeps_a_picture_once_bounded_and_transparent_and_is_searched(gm, ann):
    ghost = Image.new("RGBA", (3_000, 1_500))
    ghost.paste("white", (0, 0, 1_500, 1_500))
    key = add(gm, ghost, "Pale_ghost.png")
    assert add(gm, ghost, "Again.png") == key != add(gm, halves())
    found = answer(gm.get("/pictures", q="GHOST"))["pictures"]
    assert found == [{"id": key, "name": "Pale ghost", "width": 1_024, "height": 512}]
    small = image_at(gm, f"/pictures/{key}", side=256)
    assert (small.size, small.getpixel((20, 20))[3], small.getpixel((200, 20))[3]) == ((256, 128), 255, 0)
    assert (gm.view()["picture_count"], ann.view()["picture_count"]) == (2, None)


def test_a_gms_portraits_join_the_library_and_a_players_do_not(gm, ann):
    upload(gm, saved(halves()), to=f"/characters/{gm.add('Ogre')}/portrait")
    upload(ann, saved(halves((40, 40))), to=f"/characters/{ann.add('Wren')}/portrait")
    assert [picture["name"] for picture in answer(gm.get("/pictures"))["pictures"]] == ["Ogre"]


def test_a_prop_outlasts_its_place_in_the_library_and_is_served_only_while_it_is_seen(gm, ann):
    scene, key = shown_grid(gm), add(gm, halves())
    prop = gm.do("add_prop", scene=scene, picture=key, x=300, y=300)["prop_id"]
    gm.do("remove_picture", picture=key)
    path, nothing = f"/scenes/{scene}/props/{prop}", refusal(ann.get(f"/scenes/{scene}/props/none"), 404)
    assert image_at(ann, path).size == (600, 400)
    gm.do("edit_prop", scene=scene, prop=prop, hidden=True)
    assert refusal(ann.get(path), 404) == nothing
    gm.do("undo")
    gm.do("paint_fog", scene=scene, paint="reveal", shape="rect", points=[0, 0, 300, 800])
    part = f"{path}/parts/{props_of(ann)[prop]['parts'][0]['stamp']}"
    assert (refusal(ann.get(path), 404), ann.get(part).status_code) == (nothing, 200)
    gm.do("paint_fog", scene=scene, paint="cover", shape="all")
    assert refusal(ann.get(part), 404) == nothing


def test_props_that_differ_only_under_the_fog_send_a_player_the_same_pictures(gm, ann):
    scene, first, other = shown_grid(gm), noise((600, 400), 1), noise((600, 400), 2)
    other[:, :300] = first[:, :300]
    gm.do("paint_fog", scene=scene, paint="reveal", shape="rect", points=[0, 0, 300, 800])
    for pixels in (first, other):
        gm.do("add_prop", scene=scene, picture=add(gm, Image.fromarray(pixels)), x=300, y=300)
    one, two = (
        [ann.get(f"/scenes/{scene}/props/{key}/parts/{part['stamp']}").content for part in prop["parts"]]
        for key, prop in props_of(ann).items()
    )
    assert one == two
    assert sum(map(len, one)) > 3_000


@pytest.mark.parametrize("seed", range(12))
def test_no_pixel_that_the_fog_touches_bears_on_a_cutout_at_any_size_or_turn(seed):
    chance = np.random.default_rng(seed)
    width, turn = chance.choice([40, 150, 700]), chance.uniform(0, 360)
    ground = shapely.Point(chance.uniform(90, 160, 2)).buffer(70) - shapely.Point(128, 128).buffer(6)
    columns, rows = np.meshgrid(np.arange(120), np.arange(90))
    pixels = shapely.box(columns - 60, rows - 45, columns - 59, rows - 44)
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    on_scene = shapely.transform(pixels, lambda at: at * width / 120 @ np.array([[cos, sin], [-sin, cos]]) + 128)
    fogged = ~shapely.covers(ground, on_scene)
    first = noise((120, 90), seed)
    one, two = (
        np.asarray(cutout(Image.fromarray(each), (128, 128, width, width * 0.75, turn), ground, (0, 0, 256)))
        for each in (first, np.where(fogged[..., None], 255 - first, first))
    )
    assert np.array_equal(one, two)
    shown = (shapely.union_all(on_scene[~fogged]) & shapely.box(0, 0, 256, 256)).area
    assert (one[..., 3] > 127).sum() > 0.4 * shown > 0


def test_a_picture_of_the_library_becomes_a_scene_once_however_often_it_is_asked(gm):
    path = f"/pictures/{add(gm, halves(), 'Sunset.png')}/scene"
    assert answer(post(gm, path, id="same"), 201)["id"] == answer(post(gm, path, id="same"), 201)["id"]
    assert [(scene["name"], scene["kind"], scene["width"]) for scene in gm.view()["scenes"]] == [
        ("Sunset", "mood", 600)
    ]


def test_a_portrait_is_cropped_again_from_the_whole_picture_which_others_never_get(gm, ann):
    path = f"/characters/{ann.add('Wren')}/portrait"
    first = answer(upload(ann, saved(halves((800, 400))), to=path), 201)["portrait"]
    right = answer(post(ann, f"{path}/{first}/crop", x=1, y=0, size=0.5), 201)["portrait"]
    assert "changed or taken off" in refusal(post(ann, f"{path}/{first}/crop", x=0, y=0, size=1), 404)
    assert image_at(ann, f"{path}/{right}").getpixel((5, 5))[2] > 240
    left = answer(post(ann, f"{path}/{right}/crop", x=0, y=1, size=0.9), 201)["portrait"]
    assert image_at(ann, f"{path}/{left}").getpixel((378, 5))[0] > 240
    assert "not your character" in refusal(gm.guest("Bob").get(f"{path}/{left}/whole"), 403)
    assert "Only the GM" in refusal(post(ann, f"{path}/{left}/crop", x=0, y=0, size=1, copies=True), 403)
    ann.do("undo")
    assert ann.view()["characters"][0]["portrait"] == right


def test_a_gm_crops_all_the_copies_and_later_tokens_follow(gm):
    token = {"scene": shown_grid(gm), "picture": add(gm, halves())}
    imps = gm.do("add_picture_token", **token, name="2 x Imp")["character_ids"]
    was = gm.view()["characters"][0]["portrait"]
    now = answer(post(gm, f"/characters/{imps[0]}/portrait/{was}/crop", x=1, y=0, size=0.3, copies=True), 201)
    gm.do("add_picture_token", **token)
    assert [character["portrait"] for character in gm.view()["characters"]] == [now["portrait"]] * 3


def test_the_library_takes_a_page_of_a_pdf(gm):
    pdf = saved(
        Image.new("RGB", (90, 60), "red"), "PDF", save_all=True, append_images=[Image.new("RGB", (90, 60), "blue")]
    )
    key = answer(upload(gm, pdf, "Book.pdf", "/pictures", page="2"), 201)["picture_id"]
    assert image_at(gm, f"/pictures/{key}").getpixel((9, 9))[2] > 200
