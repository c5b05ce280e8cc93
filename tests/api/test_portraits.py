"""Portraits: as people really have them, and only for those who know of the character."""

from io import BytesIO

import pytest
from PIL import Image

from tests.support import uploads
from tests.support.clients import answer, refusal


def picture(size=(600, 400), mode="RGB", kind="PNG", **options):
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    image.convert(mode).save(data := BytesIO(), kind, **options)
    return data.getvalue()


def upload(client, character, data):
    return uploads.upload(client, data, "me.jpg", f"/characters/{character}/portrait")


def fetch(client, character, portrait):
    return client.get(f"/characters/{character}/portrait/{portrait}")


def test_a_phone_photo_comes_out_upright_small_and_without_its_metadata(ann, bob):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Ann's phone"
    robin = ann.add("Robin")
    portrait = answer(upload(ann, robin, picture((2000, 1500), kind="JPEG", exif=exif)), 201)["portrait"]
    assert bob.view()["characters"][0]["portrait"] == portrait
    served = fetch(bob, robin, portrait).content
    image = Image.open(BytesIO(served))
    assert (image.format, image.size, b"phone" in served) == ("WEBP", (384, 384), False)
    assert image.getpixel((370, 10))[0] > 200 > image.getpixel((10, 370))[0]


@pytest.mark.parametrize(("mode", "kind"), [("P", "PNG"), ("LA", "PNG"), ("CMYK", "JPEG"), ("RGBA", "WEBP")])
def test_every_usual_kind_of_picture_is_taken(ann, mode, kind):
    robin = ann.add("Robin")
    portrait = answer(upload(ann, robin, picture(mode=mode, kind=kind)), 201)["portrait"]
    image = Image.open(BytesIO(fetch(ann, robin, portrait).content)).convert("RGB")
    assert image.getpixel((10, 10))[0] > image.getpixel((370, 10))[0] + 20


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"<svg/>", "not a picture"), (picture()[:200], "cut short"), (picture((16_001, 2)), "16,000 px")],
    ids=["no picture", "cut short", "too wide"],
)
def test_a_bad_file_is_refused_by_its_cause_and_changes_nothing(ann, data, cause):
    assert cause in refusal(upload(ann, ann.add("Robin"), data), 422)
    assert ann.view()["characters"][0]["portrait"] is None


def test_only_its_player_sets_a_portrait_and_a_hidden_ones_is_not_served(gm, ann, bob):
    assert "not your character" in refusal(upload(bob, ann.add("Robin"), picture()), 403)
    lich = gm.add("Lich", hidden=True)
    portrait = answer(upload(gm, lich, picture()), 201)["portrait"]
    assert refusal(fetch(ann, lich, portrait), 404) == refusal(fetch(ann, "nobody", portrait), 404)
    gm.do("set_exposure", character=lich, exposure="shown")
    assert fetch(ann, lich, portrait).headers["content-type"] == "image/webp"
