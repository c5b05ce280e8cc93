"""Universal VTT files, with the quirks that real exporters have."""

import json
from base64 import b64encode, encodebytes
from io import BytesIO

import pytest

from app.imaging.opening import Unreadable
from app.imaging.scene_file import read
from tests.maps.pictures.files import LARGEST, halves, points, saved, uvtt

PNG = saved(halves())


def plan_of(data):
    return read(BytesIO(data), LARGEST)[0]


def test_walls_doors_and_lights_are_measured_from_the_pictures_top_left():
    plan = plan_of(
        uvtt(
            origin=(-2, 12),
            line_of_sight=[points(-1, 13, 1, 13, 1, 13, 1, 14), [], points(0, 14)],
            objects_line_of_sight=[points(3, 15, 2, 15)],
            portals=[{"bounds": points(1, 14, 1, 15)}, {"bounds": points(2, 13, 3, 13), "closed": False}],
            lights=[{"position": points(0.5, 14)[0], "range": 4, "color": "80FFad58"}],
        )
    )
    assert plan.walls == [(1, 1, 3, 1), (3, 1, 3, 2), (5, 3, 4, 3)]
    assert plan.doors == [((3, 2, 3, 3), True), ((4, 1, 5, 1), False)]
    assert plan.lights == [(2.5, 2, 4, "#ffad58")]
    assert (plan.width, plan.height, plan.square) == (600, 400, 100)
    assert ["became windows, which stop tokens: 1." in warning for warning in plan.warnings] == [True]


@pytest.mark.parametrize(("ambient", "dark"), [("ff1a1a30", True), ("ff8080c0", False), (0.5, False), (None, False)])
def test_an_unlit_map_is_dark_and_says_so(ambient, dark):
    plan = plan_of(uvtt(line_of_sight=[points(1, 1, 2, 1)], environment={"ambient_light": ambient}))
    assert (plan.dark, len(plan.warnings)) == (dark, dark)


def test_a_cropped_export_keeps_what_is_on_the_picture_and_says_what_was_left_out():
    across, along, away, touching = points(-1, 1, 9, 1), points(0, 0, 0, 4), points(7, 1, 9, 1), points(6, 2, 8, 2)
    plan = plan_of(
        uvtt(
            line_of_sight=[across, along, away, touching],
            portals=[{"bounds": points(20, 1, 21, 1)}],
            lights=[{"position": points(-3, 1)[0], "range": 1}],
        )
    )
    assert (plan.walls, plan.doors, plan.lights) == ([(0, 1, 6, 1), (0, 0, 0, 4)], [], [])
    assert plan.warnings == ["Left out for lying outside the picture: 2 walls, 1 door, 1 light."]


def test_cracks_that_sight_would_slip_through_are_closed():
    plan = plan_of(
        uvtt(line_of_sight=[points(1, 1, 2, 1, 2, 2, 1.008, 1)], portals=[{"bounds": points(0.99, 1, 0, 1)}])
    )
    assert plan.walls[-1] == (2, 2, 1, 1)
    assert plan.doors[0].line == (1, 1, 0, 1)


@pytest.mark.parametrize("image", ["", None, "C:\\Maps\\Höhle.png", "maps/cave.webp"])
def test_without_a_picture_the_walls_come_with_a_warning(image):
    plan = plan_of(uvtt(size=(6.5, 4), image=image, line_of_sight=[points(1, 1, 2, 1)], lights=None))
    assert (plan.has_picture, plan.width, plan.walls) == (False, 650, [(1, 1, 2, 1)])
    assert "Add the picture" in plan.warnings[0]


def test_a_picture_of_another_size_than_stated_is_fitted_or_flagged():
    scaled, odd = plan_of(uvtt(square=200)), plan_of(uvtt(size=(6, 6)))
    assert (scaled.square, odd.square) == (100, 100)
    assert "scaled to fit" in scaled.warnings[0]
    assert "Check that the walls" in odd.warnings[0]


def test_a_light_of_no_known_colour_is_white_with_a_warning():
    plan = plan_of(uvtt(lights=[{"position": points(1, 1)[0], "range": 2, "color": c} for c in (" ffff0000 ", "red")]))
    assert [light.colour for light in plan.lights] == ["#ff0000", "#ffffff"]
    assert "made white" in plan.warnings[0]


def test_a_file_saved_another_way_reads_the_same():
    clean = uvtt(line_of_sight=[points(1, 1, 2, 1)])
    document = json.loads(clean)
    text = "\r\n" + json.dumps(document, indent=2).replace("\n", "\r\n")
    images = (f"data:image/png;base64,{document['image']}", encodebytes(PNG).decode(), document["image"].rstrip("="))
    variants = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16")]
    variants += [json.dumps(document | {"image": image, "format": "next"}).encode() for image in images]
    assert [plan_of(variant) for variant in variants] == [plan_of(clean)] * 5


BAD = {
    "cut short": uvtt()[:-50],
    "no `resolution`": b'{"name": "Robin"}',
    "resolution.pixels_per_grid": uvtt(square=0),
    "line_of_sight.0.1.x": uvtt(line_of_sight=[points(1, 1, float("nan"), 1)]),
    "portals.0.bounds": uvtt(portals=[{"bounds": []}]),
    "picture is damaged or cut short": uvtt(image=b64encode(PNG[:300]).decode()),
    "in a format that cannot be read": uvtt(image="A" * 8000),
    "16,000 px": uvtt(image=b64encode(saved(halves((16_001, 1)))).decode()),
    "1,000,000 values": b'{"a": [' + b"[]," * 600_000 + b"0]}",
    "not a Universal VTT map": b'{"a":' * 100_000,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_map_is_refused_by_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        plan_of(BAD[cause])
