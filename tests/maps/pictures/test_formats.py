"""AVIF, HEIC, GIF, BMP, TIFF and PDF, wherever a picture is taken.

No dependency writes HEIC or locks a PDF. `sideways.heic` is `halves((96, 64))` with EXIF orientation 8, saved by
pillow-heif, and `locked.pdf` a blank page with a password, saved by pikepdf.
"""

import pickle
import struct
import subprocess
import sys
from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from app.imaging import TOO_SLOW, tiles
from app.imaging.job import Job
from app.imaging.opening import Largest, NotAPicture, Unreadable, opened
from app.imaging.scene_file import read
from tests.maps.pictures.files import LARGEST, halves, noise, pages, pdf, pixels, saved, uvtt
from tests.maps.pictures.test_pictures import corners, cut
from tests.support.clients import answer, refusal
from tests.support.uploads import upload

HEIC = Path(__file__).with_name("sideways.heic").read_bytes()
LOCKED = Path(__file__).with_name("locked.pdf").read_bytes()
SAMPLES = {kind: saved(halves(), kind) for kind in ("AVIF", "GIF", "BMP", "TIFF", "PDF")} | {"HEIC": HEIC}
RED_TO_BLUE, BLUE_TO_RED = [255, 0, 0, 0, 0, 255], [0, 0, 255, 255, 0, 0]


def size_of(data, largest=LARGEST):
    return read(BytesIO(data), largest)[1].size


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("AVIF", "RGB", {}),
        ("GIF", "P", {}),
        ("BMP", "P", {}),
        ("BMP", "RGBA", {}),
        ("TIFF", "CMYK", {"compression": "tiff_lzw"}),
        ("TIFF", "YCbCr", {"compression": "jpeg"}),
        ("TIFF", "PA", {"big_tiff": True}),
        ("PDF", "RGB", {"resolution": 300}),
    ],
)
def test_each_format_and_kind_of_colour_comes_out_the_same(kind, mode, options):
    data = saved(halves().convert(mode), kind, **options)
    assert (size_of(data), corners(data), cut(data)[0].warnings) == ((600, 400), RED_TO_BLUE, [])


def test_lab_colour_is_converted():
    assert corners(saved(Image.new("RGB", (40, 40), (180, 90, 60)).convert("LAB"), "TIFF")) == [180, 90, 60] * 2


def test_a_sideways_picture_is_turned_once():
    exif = Image.Exif()
    exif[0x0112] = 8
    turned = [saved(halves((96, 64)), kind, exif=exif.tobytes()) for kind in ("AVIF", "TIFF")]
    turned.append(saved(halves((96, 64)), "TIFF", exif=exif.tobytes(), compression="tiff_lzw"))
    turned.append(saved(halves((96, 64)), "TIFF", exif=exif.tobytes(), save_all=True, append_images=[halves()]))
    for data in (HEIC, *turned):
        assert (size_of(data), corners(data)) == ((64, 96), BLUE_TO_RED)


@pytest.mark.parametrize(("grey", "kind"), [(0x8000, "<u2"), (0x8000, ">u2"), (0x8000, "i4"), (0.5, "f4"), (128, "f4")])
def test_deep_greys_are_scaled_and_not_clipped(grey, kind):
    assert corners(saved(Image.fromarray(np.full((40, 40), grey, kind)), "TIFF")) == [128] * 6


@pytest.mark.parametrize("kind", ["AVIF", "GIF", "TIFF"])
def test_what_is_transparent_shows_paper(kind):
    erased = halves().convert("RGBA")
    erased.paste((255, 0, 0, 0), (0, 0, 300, 400))
    assert corners(saved(erased, kind)) == [*tiles.PAPER, 0, 0, 255]


@pytest.mark.parametrize("kind", ["AVIF", "GIF"])
def test_an_animation_gives_its_first_frame_and_says_so(kind):
    data = saved(halves(), kind, save_all=True, append_images=[Image.new("RGB", (600, 400), "green")])
    assert (corners(data), "first frame" in cut(data)[0].warnings[0]) == (RED_TO_BLUE, True)


def test_a_tiffs_thumbnail_is_not_a_page():
    thumbnail = halves((60, 40))
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    plan, _ = read(BytesIO(saved(halves(), "TIFF", save_all=True, append_images=[thumbnail])), LARGEST, "ask")
    assert (plan.width, plan.pages, plan.warnings) == (600, 1, [])


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_opens_or_is_refused_as_damaged(kind):
    data, chance = (
        HEIC if kind == "HEIC" else saved(Image.fromarray(noise((48, 48), 1)), kind),
        np.random.default_rng(1),
    )
    with pytest.raises(Unreadable, match="damaged or cut short"):
        size_of(data[: len(data) // 2])
    for _ in range(25):
        damaged = np.frombuffer(data, np.uint8).copy()
        damaged[chance.integers(18, 600, 3)] = chance.integers(0, 256, 3)
        with suppress(Unreadable):
            assert cut(damaged.tobytes(), Largest(300, 1))[1]


@pytest.mark.parametrize("kind", SAMPLES)
def test_each_format_has_the_same_limits_and_is_never_taken_for_a_stored_picture(kind):
    with pytest.raises(Unreadable, match="at most 90 px a side"):
        size_of(SAMPLES[kind], Largest(90, 1))
    with pytest.raises(NotAPicture), opened(BytesIO(SAMPLES[kind]), LARGEST):
        pass


def test_a_gif_that_claims_a_vast_canvas_is_refused_from_its_header():
    with pytest.raises(Unreadable, match="150 megapixels"):
        size_of(SAMPLES["GIF"][:6] + struct.pack("<HH", 65_535, 65_535) + SAMPLES["GIF"][10:])


def test_a_map_can_hold_any_picture_but_not_a_pdf():
    assert corners(uvtt(image=b64encode(SAMPLES["AVIF"]).decode())) == RED_TO_BLUE
    with pytest.raises(Unreadable, match="Send the PDF by itself"):
        size_of(uvtt(image=b64encode(SAMPLES["PDF"]).decode()))


def placed_on_a_page(picture, scale, rotation=0):
    """A PDF of 400 × 300 points, with the picture inside a form that is drawn at `scale`."""
    document = pdfium.PdfDocument.new()
    page = document.new_page(400, 300)
    form = pdfium.PdfDocument(saved(picture, "PDF")).page_as_xobject(0, document).as_pageobject()
    form.transform(pdfium.PdfMatrix().scale(scale, scale))
    page.insert_obj(form)
    page.gen_content()
    page.set_rotation(rotation)
    document.save(data := BytesIO())
    return data.getvalue()


def test_a_page_has_the_resolution_of_its_map_or_else_a_usual_one_within_the_limits():
    assert size_of(placed_on_a_page(halves(), 0.5)) == (800, 600)
    assert size_of(placed_on_a_page(halves(), 0.5, rotation=90)) == (600, 800)
    assert size_of(placed_on_a_page(halves(), 0.01)) == (2400, 1800)
    poster = pdf(b"0 0 99 99 re f", 14_400, 720)
    assert (size_of(poster), size_of(poster, Largest(1000, 1))) == ((6000, 300), (1000, 50))
    width, height = size_of(pdf(b""), Largest(16_000, 1))
    assert 950_000 < width * height <= 1_000_000


def child(data, before=""):
    run = "runpy.run_module('app.imaging'); print(*sys.modules, file=sys.stderr)"
    program = f"import sys, runpy, app.imaging\n{before}\n{run}"
    with TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        arguments = [sys.executable, "-c", program, Job(LARGEST, side=16).as_argument()]
        return subprocess.run(arguments, stdin=file, capture_output=True, check=False)


def test_a_page_that_takes_too_long_ends_the_child():
    endless = pdf(b"0 0 m 600 700 l 600 0 l 0 700 l f\n" * 50_000)
    assert child(endless, "app.imaging.PDF_SECONDS = 0.2").returncode == TOO_SLOW


def test_an_ordinary_picture_loads_no_other_decoder():
    done = child(saved(halves()))
    assert pickle.loads(done.stdout).size == (24, 16)
    assert not {b"pi_heif", b"pypdfium2", b"PIL.AvifImagePlugin"} & set(done.stderr.split())


def test_every_route_takes_a_page_and_can_be_told_to_ask_for_one(gm):
    book, scene = pages("PDF", "red", "blue", "lime"), gm.do("add_scene", name="Ford")["scene_id"]
    portrait = f"/characters/{gm.add('Robin')}/portrait"
    clues = gm.do("add_page", title="Clues")["page_id"]
    journal = f"/pages/{clues}/pictures"
    served = {
        "/scenes": lambda made: f"/scenes/{made['id']}/tiles/0/0/0",
        f"/scenes/{scene}/picture": lambda made: f"/scenes/{scene}/tiles/0/0/0",
        portrait: lambda made: f"{portrait}/{made['portrait']}",
        journal: lambda made: f"{journal}/{made['source'].partition(':')[2]}",
    }
    for route, address in served.items():
        asked = answer(upload(gm, book, to=route, page="ask", id=route), 422)
        assert (asked["pages"], asked["field"]) == (3, "page")
        made = answer(upload(gm, book, "Book.pdf", to=route, page="2", id=route), 201)
        if route == journal:
            gm.do("edit_page", page=clues, was="", text=f"![]({made['source']})")
        assert list(pixels(gm.get(address(made)).content)[9, 9]) == pytest.approx([0, 0, 255], abs=9)
    assert gm.view()["scenes"][1]["name"] == "Book, page 2"


def test_the_first_page_is_the_default_and_a_wrong_page_or_a_locked_file_is_refused(gm):
    scans, portrait = pages("TIFF", "red", "blue"), f"/characters/{gm.add('Robin')}/portrait"
    made = answer(upload(gm, scans), 201)
    assert (made["pages"], list(pixels(gm.get(f"/scenes/{made['id']}/tiles/0/0/0").content)[9, 9] > 200)) == (
        2,
        [1, 0, 0],
    )
    assert answer(upload(gm, HEIC, to=portrait, page="ask"), 201)["portrait"]
    assert "has 2 pages" in refusal(upload(gm, scans, page="3"), 422)
    assert "only 1 page" in refusal(upload(gm, saved(halves()), to=portrait, page="2"), 422)
    assert "password" in refusal(upload(gm, LOCKED), 422)
    for page in ("0", "-1", "two", "1.5", "²"):
        assert "counted from 1" in refusal(upload(gm, scans, page=page), 422)
