"""Characters in and out over HTTP."""

import base64
import json
from io import BytesIO

import pytest
from PIL import Image

from app.systems import SYSTEMS
from tests.support import uploads
from tests.support.clients import answer, bearer, refusal
from tests.support.games import FIXED_GAMES


def send(seat, path, data, **fields):
    return uploads.upload(seat, data, "file", path, **fields)


def names(seat):
    return [character["name"] for character in seat.view()["characters"]]


@pytest.mark.parametrize("system", FIXED_GAMES)
def test_a_character_arrives_as_it_left(site, system):
    ann, elsewhere = site.found(system).guest("Ann"), site.found(system)
    hero = ann.add('Éo "wyn"\\ 鐘', example=next(iter(SYSTEMS[system].examples)))
    ann.do("adjust_meter", character=hero, meter=ann.view()["characters"][0]["meters"][0]["id"], by=-2)
    Image.new("RGB", (40, 40), "red").save(picture := BytesIO(), "PNG")
    answer(send(ann, f"/characters/{hero}/portrait", picture.getvalue()), 201)
    file = ann.get(f"/characters/{hero}/export")

    [arrived] = {answer(send(elsewhere, "/characters/import", file.content, id="1"), 201)["character_id"] for _ in "12"}
    again = answer(elsewhere.get(f"/characters/{arrived}/export"))
    assert again | {"portrait": None} == file.json() | {"portrait": None}
    assert Image.open(BytesIO(base64.b64decode(again["portrait"]))).getpixel((9, 9))[0] > 240
    answer(send(elsewhere, "/characters/import", file.text.encode("utf-16"), rested="true"), 201)
    assert [character["health"] for character in elsewhere.view()["characters"]] == ["Hurt", "Unhurt"]

    spoilt = json.dumps(again | {"portrait": "AAAA"})
    assert "portrait cannot be used" in refusal(send(elsewhere, "/characters/import", spoilt), 422)
    assert len(names(elsewhere)) == 2


def test_a_player_takes_away_no_non_player_sheet(site):
    gm = site.found()
    ann, ogre = gm.guest("Ann"), gm.add("Ogre")
    gm.do("set_exposure", character=ogre, exposure="shown")
    for path in (
        f"{ann.path}/characters/{{}}/export",
        f"{ann.page}/print?character={{}}",
        f"{ann.page}/character-export/{{}}",
    ):
        assert site.http.get(path.format(ogre), headers=bearer(gm.token)).status_code == 200
        told = {refusal(site.http.get(path.format(key), headers=bearer(ann.token)), 404) for key in (ogre, "nobody")}
        assert len(told) == 1
    for path in ("/roster", "/roster/preview"):
        refusal(send(ann, path, "Name\nSpy"), 403)


def test_a_roster_is_previewed_and_is_all_or_nothing(site):
    gm = site.found("percentile")
    template = gm.get("/roster/template.csv").content
    assert answer(send(gm, "/roster/preview", template))["characters"] == 5
    refused = answer(send(gm, "/roster", template + b"Broken,many\r\n"), 422)
    assert refused["detail"] == "Nothing was imported. Row 7, Count: “many” is not a whole number."
    assert "workbook" in refusal(send(gm, "/roster", b"PK\3\4..."), 422)
    assert "neither a workbook nor readable text" in refusal(send(gm, "/roster", b"\x89PNG\0\0\x81"), 422)
    assert names(gm) == []
    for encoding, stated in (
        ("utf-8", {}),
        ("utf-8-sig", {}),
        ("utf-16", {}),
        ("cp1252", {"encoding": "windows-1252"}),
    ):
        roster = "Name;Count\nJosé’s bête;60".encode(encoding)
        assert answer(send(gm, "/roster", roster, **stated), 201)["imported"] == 60
        assert names(gm)[0] == "José’s bête 1"
        gm.do("undo")
    assert names(gm) == []
