"""Pictures as people really have them."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageCms

from app.imaging import tiles
from app.imaging.opening import Largest, Unreadable
from app.imaging.scene_file import read
from tests.maps.pictures.files import LARGEST, halves, noise, pixels, saved


def cut(data, largest=LARGEST):
    plan, picture = read(BytesIO(data), largest)
    return plan, {(level, x, y): tile for level, x, y, tile in tiles.cut(picture)}


def corners(data):
    """The colours at the top left and bottom right of the whole picture."""
    _, pyramid = cut(data)
    whole = pixels(pyramid[max(pyramid)])
    return pytest.approx([*whole[2, 2], *whole[-3, -3]], abs=12)


def test_each_level_halves_the_last_down_to_one_tile():
    _, pyramid = cut(saved(halves((1025, 513))))
    sizes = {place: Image.open(BytesIO(tile)).size for place, tile in pyramid.items()}
    assert len(sizes) == 6 + 2 + 1
    assert (sizes[0, 2, 1], sizes[1, 0, 0], sizes[1, 1, 0], sizes[2, 0, 0]) == (
        (1, 1),
        (512, 257),
        (1, 257),
        (257, 129),
    )
    assert [tiles.levels(side, 1) for side in (1, 512, 513, 1024, 16_000)] == [1, 1, 2, 2, 6]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_phone_photo_comes_out_upright_and_without_its_metadata(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 8, "Gwen's phone"
    photo = saved(halves(), kind, exif=exif, comment="Gwen's house")
    plan, pyramid = cut(photo)
    assert (plan.width, plan.height) == (400, 600)
    assert corners(photo) == [0, 0, 255, 255, 0, 0]
    assert b"Gwen" in photo
    assert not any(b"Gwen" in tile for tile in pyramid.values())


@pytest.mark.parametrize(("mode", "kind"), [("P", "PNG"), ("RGBA", "PNG"), ("RGBA", "WEBP"), ("CMYK", "JPEG")])
def test_every_kind_of_colour_comes_out_the_same(mode, kind):
    assert corners(saved(halves().convert(mode), kind)) == [255, 0, 0, 0, 0, 255]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_broken_metadata_does_not_spoil_a_good_picture(kind):
    assert corners(saved(halves(), kind, exif=b"Exif\0\0nonsense")) == [255, 0, 0, 0, 0, 255]


def test_sixteen_bits_of_grey_are_scaled_and_not_clipped():
    assert corners(saved(Image.fromarray(np.full((40, 40), 0x8000, np.uint16)))) == [128] * 6


def test_what_is_transparent_shows_paper_and_not_the_colour_left_under_it():
    erased = halves().convert("RGBA")
    erased.paste((255, 0, 0, 0), (0, 0, 300, 400))
    indexed = halves().convert("P")
    for data in (saved(erased), saved(indexed, transparency=indexed.getpixel((0, 0)))):
        assert corners(data) == [*tiles.PAPER, 0, 0, 255]


def test_a_colour_profile_is_applied_and_a_broken_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    assert corners(saved(halves(), icc_profile=swapped)) == [0, 0, 255, 255, 0, 0]
    assert corners(saved(halves(), icc_profile=b"nonsense")) == [255, 0, 0, 0, 0, 255]


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_an_animation_gives_its_first_frame_and_says_so(kind):
    data = saved(halves(), kind, save_all=True, append_images=[Image.new("RGB", (600, 400), "green")])
    assert corners(data) == [255, 0, 0, 0, 0, 255]
    assert "first frame" in cut(data)[0].warnings[0]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_cut_short_anywhere_is_refused(kind):
    data = saved(Image.fromarray(noise((64, 64), 1)), kind)
    for length in range(0, len(data) - 40, 37):
        with pytest.raises(Unreadable, match="cut short" if length > 700 else None):
            read(BytesIO(data[:length]), LARGEST)


def test_a_picture_past_the_limits_is_refused_from_its_header():
    header = saved(Image.new("1", (1500, 1000)))[:100]
    for largest in (Largest(1499, 150), Largest(16_000, 1)):
        with pytest.raises(Unreadable, match=f"{largest.side:,} px a side and {largest.megapixels} megapixels"):
            read(BytesIO(header), largest)
