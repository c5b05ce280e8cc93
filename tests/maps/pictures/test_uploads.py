"""Making scenes from files, through the API."""

from base64 import b64encode
from io import BytesIO
from unittest.mock import ANY

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from app.engine import Limits
from app.features.maps.commands.imports import square_of
from app.features.maps.naming import name_of
from app.i18n import LANGUAGES
from app.imaging.plan import Plan
from tests.maps.pictures.files import halves, noise, pixels, points, saved, uvtt
from tests.support.clients import answer, bearer, refusal
from tests.support.uploads import upload

PNG = saved(halves())


def test_a_map_is_answered_in_squares_and_stored_in_pixels_in_private(gm, ann):
    lamp = {"position": points(3, 14)[0], "range": 2.5, "color": "ffffad58"}
    walls, door = [points(3, 13, 5, 13), points(40, 1, 41, 1)], {"bounds": points(5, 13, 6, 13), "closed": False}
    night = {"ambient_light": "ff000000"}
    file = uvtt(origin=(2, 12), line_of_sight=walls, portals=[door], lights=[lamp], environment=night)
    made = answer(upload(gm, file, "Red_Tower.dd2vtt"), 201)
    assert made == {
        "id": made["id"],
        "columns": 6,
        "rows": 4,
        "aligned": True,
        "grid": {"source": "file", "cell": 100, "offset_x": 0, "offset_y": 0},
        "pages": 1,
        "walls": [[1, 1, 3, 1]],
        "doors": [[3, 1, 4, 1]],
        "windows": 1,
        "lights": [{"x": 1, "y": 2, "range": 2.5, "colour": "#ffad58"}],
        "warnings": ["Left out for lying outside the picture: 1 wall.", ANY, ANY],
    }
    with gm.socket() as socket:
        socket.send({"type": "open_map", "scene": made["id"]})
        held = {item["kind"]: item["value"] for item in socket.until("map")[-1]["map"]}
    assert [held["scene"][field] for field in ("name", "cell", "fog", "shown")] == ["Red Tower", 100, "sight", False]
    assert held["wall"]["points"] == [100, 100, 300, 100]
    assert (held["door"]["state"], held["light"]["radius"], held["scene"]["dark"]) == ("window", 250, True)
    assert (ann.view()["scenes"], ann.view()["showing"]) == ([], None)


def test_a_picture_can_be_added_later_and_replaced_and_undo_brings_the_old_one_back(gm):
    scene = answer(upload(gm, uvtt(image="")), 201)["id"]
    path = f"/scenes/{scene}"
    assert answer(gm.get(f"{path}/tiles"))["tiles"] == {}
    assert answer(upload(gm, PNG, to=f"{path}/picture"), 201)["warnings"] == []
    white = saved(Image.new("RGB", (300, 300), "white"))
    assert "another shape" in answer(upload(gm, white, to=f"{path}/picture"), 201)["warnings"][0]
    assert (gm.view()["scenes"][0]["cell"], pixels(gm.get(f"{path}/tiles/0/0/0").content).min()) == (50, 255)
    gm.do("undo")
    assert list(pixels(gm.get(f"{path}/tiles/0/0/0").content)[9, 9]) == pytest.approx([255, 0, 0], abs=3)


def test_what_is_refused_is_refused_by_its_cause_and_changes_nothing(site, gm, ann):
    scene = gm.do("add_scene", name="Ford")["scene_id"]
    before = site.dump()
    zigzag = [point for step in range(5_002) for point in points(1, step / 2000, 2, step / 2000)]
    refused = [
        (upload(ann, PNG), 403, "Only the GM"),
        (upload(ann, PNG, to=f"/scenes/{scene}/picture"), 403, "Only the GM"),
        (upload(gm, PNG, to="/scenes/nowhere/picture"), 404, "no such scene"),
        (upload(gm, b""), 422, "not a Universal VTT map, or a picture in one of these formats: PNG, JPEG, WebP, AVIF"),
        (upload(gm, b"<svg/>"), 422, "BMP, TIFF, PDF."),
        (upload(gm, PNG[:300]), 422, "cut short"),
        (upload(gm, saved(halves((16_001, 1)))), 422, "16,000 px"),
        (upload(gm, PNG.ljust(3_000_001)), 413, "3,000,000 bytes"),
        (upload(gm, PNG, kind="cake"), 422, "kind"),
        (upload(gm, PNG, name="a\0b"), 422, "NUL"),
        (upload(gm, uvtt(image="", line_of_sight=[zigzag])), 422, "10,000 walls"),
        (upload(gm, saved(Image.fromarray(noise((2000, 2000), 1)), "JPEG")), 422, "12,000,000 bytes"),
    ]
    for response, status, cause in refused:
        assert cause in refusal(response, status)
    assert site.dump() == before


def test_a_large_portrait_is_opened_apart_and_comes_out_the_same(gm):
    robin = gm.add("Robin")
    path = f"/characters/{robin}/portrait"
    large = saved(halves((1600, 1600)))
    portrait = answer(upload(gm, large, to=path), 201)["portrait"]
    served = Image.open(BytesIO(gm.get(f"{path}/{portrait}").content))
    assert (served.size, served.getpixel((9, 9))[0] > 240, served.getpixel((375, 9))[2] > 240) == (
        (384, 384),
        True,
        True,
    )
    assert "cut short" in refusal(upload(gm, large[:900], to=path), 422)


def test_a_files_name_gives_the_scenes_and_perhaps_its_grid():
    names = ("C:\\maps\\Old_Mill [30x20].JPG", "", "\0.png", "x" * 300)
    assert [name_of(name, Limits()) for name in names] == ["Old Mill [30x20]", "Scene", "Scene", "x" * 100]
    names = ("mill 30x20.png", "mill 4200x2800 (60 × 40).png", "mill 30x30.png", "3x2.png")
    assert [square_of(Plan(4200, 2800), name) for name in names] == [140, 70, None, None]


def with_history(megabytes):
    """As Photoshop leaves in a file that has been worked on for long."""
    metadata = PngInfo()
    metadata.add_itxt("XML:com.adobe.xmp", "<rdf:li>xmp.did:0123</rdf:li>\n" * (megabytes * 34_000), zip=True)
    return saved(halves(), pnginfo=metadata)


def test_a_png_with_megabytes_of_metadata_opens_as_a_map_and_as_a_portrait(gm):
    picture = with_history(5)
    assert upload(gm, picture).status_code == 201
    assert upload(gm, picture, to=f"/characters/{gm.add('Robin')}/portrait").status_code == 201


def test_metadata_past_the_limit_is_named_as_the_cause(gm):
    assert "over 128 MB of metadata" in refusal(upload(gm, with_history(130)), 422)


def test_warnings_and_refusals_from_the_child_process_are_in_the_senders_language_even_for_a_repeat(gm):
    def send(data, to="/scenes", **fields):
        headers = bearer(gm.token) | {"accept-language": "de"}
        return gm.site.http.post(gm.path + to, files={"file": ("map", data)}, data=fields, headers=headers)

    german = LANGUAGES["de"].catalogue().gettext
    file = uvtt(square=200, image=b64encode(PNG).decode())
    made, repeat = (answer(send(file, id="twice"), 201) for _each in range(2))
    assert made == repeat
    assert "1.200 × 800" in made["warnings"][0]
    replaced = answer(send(file, f"/scenes/{made['id']}/picture"), 201)
    assert replaced["warnings"] == [german("Only the map's picture was taken, and not its walls.")]
    assert send(b"{}").json()["detail"] == german(
        "That file is JSON, but not a Universal VTT map: it has no `resolution`."
    )
