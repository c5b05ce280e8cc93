"""An upload that is sent again with its `id` gets the first answer, and stores nothing more."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.maps.pictures.files import halves, points, saved, uvtt
from tests.support.clients import Client, answer, bearer, refusal
from tests.support.server import HOST_KEY
from tests.support.uploads import upload

PNG = saved(halves())
MAP = uvtt(line_of_sight=[points(1, 1, 3, 1)], portals=[{"bounds": points(3, 1, 4, 1), "closed": False}])
TARGETS = {
    "scene": lambda gm: (MAP, "/scenes"),
    "scene's picture": lambda gm: (MAP, f"/scenes/{gm.do('add_scene', name='Ford')['scene_id']}/picture"),
    "portrait": lambda gm: (PNG, f"/characters/{gm.add('Wren')}/portrait"),
    "page's picture": lambda gm: (PNG, f"/pages/{gm.do('add_page', title='Seal')['page_id']}/pictures"),
}


def twice_at_once(send):
    with ThreadPoolExecutor(2) as threads:
        return [answer(sent.result(), 201) for sent in [threads.submit(send), threads.submit(send)]]


def rows(site, table):
    return {row for row in site.dump() if row.startswith(f"{table} ")}


@pytest.mark.parametrize("target", TARGETS)
def test_a_picture_is_stored_once(site, gm, target):
    (file, path), before = TARGETS[target](gm), rows(site, "pictures")
    first, second = twice_at_once(lambda: upload(gm, file, to=path, id="one"))
    view = gm.view()
    assert first == second == answer(upload(gm, file, to=path, id="one"), 201)
    assert gm.view() == view
    # A portrait is kept with the whole picture that it was cut from.
    files = 2 if target == "portrait" else 1
    assert len(rows(site, "pictures") - before) == files
    answer(upload(gm, file, to=path, id="two"), 201)
    assert len(rows(site, "pictures") - before) == 2 * files
    assert "at most 100 characters" in refusal(upload(gm, file, to=path, id="x" * 101), 422)


def test_a_campaign_is_imported_once_for_each_id_and_file(site, gm):
    def send(file, key):
        return site.http.post("/api/campaigns/import", files={"file": file}, data={"id": key}, headers=bearer(HOST_KEY))

    file, other_file = gm.get("/export").content, site.found(name="Barnsdale").get("/export").content
    key, before = secrets.token_hex(16), rows(site, "campaigns")
    first, second = twice_at_once(lambda: send(file, key))
    assert first == second == answer(send(file, key), 201)
    assert len(rows(site, "campaigns") - before) == 1
    assert Client(site, **first).view()["name"] == "Sherwood"
    assert Client(site, **answer(send(other_file, key), 201)).view()["name"] == "Barnsdale"
    assert answer(send(file, secrets.token_hex(16)), 201)["campaign_id"] != first["campaign_id"]
    assert "32 to 100 random" in refusal(send(file, "guessable"), 422)
