"""Each limit, at it and just past it, on one real server whose memory is capped."""

import json
import re
import sys
import time
from base64 import b64encode
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED

import psutil
import pytest
from PIL import Image

from app.settings import Settings
from tests.campaigns.files import files_of, lines_of, with_lines
from tests.guards.effort import FULL
from tests.guards.heavy import FORM, MEGABYTE, as_form, black_png, padded, pieces_of, unfinished, write_zip, zeros
from tests.maps.pictures.files import noise, saved, uvtt
from tests.support.clients import Client, Site, answer, bearer, command, refusal
from tests.support.server import HOST_KEY
from tests.support.uploads import upload

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap another process's memory")

PROMISED = {
    "commands_per_second": 20,
    "max_upload_bytes": 100 * MEGABYTE,
    "max_picture_side": 16_000,
    "max_picture_megapixels": 150,
    "max_stored_bytes": 2_000 * MEGABYTE,
    "max_import_bytes": 2_000 * MEGABYTE,
}
LOWERED = {
    "max_upload_bytes": 3 * MEGABYTE,
    "max_picture_side": 4_000,
    "max_picture_megapixels": 3,
    "max_stored_bytes": 6 * MEGABYTE,
    "max_import_bytes": 6 * MEGABYTE,
}
LIMITS = PROMISED | ({} if FULL else LOWERED)
_, UPLOAD, SIDE, MEGAPIXELS, STORED, IMPORT = LIMITS.values()
ROOM = (1_000 if FULL else 350) * MEGABYTE
"""What the server, or a process that it starts, may take beyond what the server had at its start."""
IMPORTS, SMALL = "/api/campaigns/import", black_png(64, 64)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    import resource

    folder = tmp_path_factory.mktemp("limits")
    with Site(folder, database_url=f"sqlite:///{folder / 'storytable.db'}", fresh=True, **LIMITS) as site:
        site.http.timeout = 900 if FULL else 60
        server = psutil.Process(site.process.pid)
        cap = server.memory_info().data + ROOM
        server.rlimit(psutil.RLIMIT_DATA, (cap, cap))
        yield site
        assert site.http.get("/healthz").is_success
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1])
    most = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(
        f"\nCap {cap // MEGABYTE} MB. Peaks: the server {peak * 1.024e-3:.0f} MB, any process {most * 1.024e-3:.0f} MB."
    )
    for file in folder.glob("storytable.db*"):
        file.unlink()


@pytest.fixture
def gm(site):
    return site.found()


def names(response, limit, status=422):
    return re.search(rf"(?<![\d,]){limit:,}(?!,?\d)", refusal(response, status))


def post(site, path, token, pieces):
    return site.http.post(path, content=as_form(pieces), headers=bearer(token) | FORM)


def test_the_defaults_are_those_promised():
    assert {name: Settings.model_fields[name].default for name in PROMISED} == PROMISED


def test_commands_a_second(gm):
    with gm.socket() as socket:
        began = time.monotonic()
        for number in range(100):
            socket.send(command("say", id=str(number), text="Again"))
        socket.send(command("x_card", id="tap"))
        replies = {reply.get("ack") or reply["refused"]: reply for reply in (socket.reply() for _ in range(101))}
        seconds = time.monotonic() - began
    assert all("ack" in replies[key] for key in (*map(str, range(20)), "tap"))
    refused = [reply["detail"] for reply in replies.values() if "refused" in reply]
    assert 100 - len(refused) <= 20 * (1 + int(seconds))
    assert set(refused) == {"A seat can send at most 20 commands a second."}


def test_seats(site, gm):
    for number in range(99):
        gm.guest(f"Player {number}")
    assert names(site.http.post("/api/join", json={"invite": gm.invite, "name": "Late"}), 100, 403)
    assert names(gm.attempt("add_display"), 100, 403)


def test_characters(gm):
    def roster(count):
        return upload(gm, ("Name\n" + "".join(f"Thug {number}\n" for number in range(count))).encode(), to="/roster")

    assert names(roster(2_001), 2_000)
    assert answer(roster(2_000), 201)["imported"] == 2_000
    assert names(gm.attempt("add_character", name="Late"), 2_000)
    assert names(gm.attempt("add_opponents", name="Late"), 2_000)
    assert names(gm.attempt("import_character", name="Late", sheet={}), 2_000)


@pytest.mark.parametrize(
    ("limit", "kind", "fields"),
    [
        (100, "add_character", lambda size: {"name": "🎲" * size}),
        (100, "rename_seat", lambda size: {"name": "🎲" * size}),
        (100, "rename_campaign", lambda size: {"name": "🎲" * size}),
        (100, "add_scene", lambda size: {"name": "🎲" * size}),
        (100, "add_page", lambda size: {"title": "🎲" * size}),
        (4_000, "say", lambda size: {"text": "🎲" * size}),
        (200_000, "add_page", lambda size: {"title": "Saga", "text": "🎲" * size}),
        (1_000, "roll", lambda size: {"expression": f"{size}d6"}),
        (1_000, "roll", lambda size: {"expression": f"500d6 + {size - 500}d6"}),
        (1_000_000, "roll", lambda size: {"expression": f"d{size}"}),
        (500, "roll", lambda size: {"expression": "d6 # ".ljust(size, "x")}),
        (20, "roll", lambda size: {"expression": "(" * size + "d6" + ")" * size}),
    ],
)
def test_text_and_dice(gm, limit, kind, fields):
    at, past = (json.dumps(command(kind, **fields(size)), ensure_ascii=False) for size in (limit, limit + 1))
    assert names(gm.post(past), limit)
    answer(gm.post(at))


def test_the_bytes_of_an_upload(site, gm):
    page, hero = gm.do("add_page", title="Maps")["page_id"], gm.add("Robin")
    for path in ("/scenes", f"/characters/{hero}/portrait", f"/pages/{page}/pictures"):
        answer(post(site, gm.path + path, gm.token, padded(SMALL, UPLOAD)), 201)
        assert names(post(site, gm.path + path, gm.token, padded(SMALL, UPLOAD + 1)), UPLOAD, 413)


@pytest.mark.parametrize("what", ["upload", "import", "command"])
def test_a_body_past_its_limit_is_refused_before_its_end(site, gm, what):
    path, token, limit = {
        "upload": (f"{gm.path}/scenes", gm.token, UPLOAD),
        "import": (IMPORTS, HOST_KEY, IMPORT),
        "command": (f"{gm.path}/commands", gm.token, MEGABYTE),
    }[what]
    for body in ({"length": limit + 20_000}, {"pieces": as_form(zeros(limit + 20_000))}):
        status, detail = unfinished(site, path, token, **body)
        assert (status, f" {limit:,} " in detail) == (413, True)


def test_a_stranger_is_refused_before_any_of_a_file_is_read(site, gm):
    for path in (f"{gm.path}/scenes", f"{gm.path}/roster", IMPORTS):
        assert unfinished(site, path, "nothing", length=UPLOAD)[0] == 401


def test_the_pixels_of_a_picture(gm):
    height, hero = MEGAPIXELS * 10**6 // SIDE, gm.add("Robin")
    largest = black_png(SIDE, height)
    for path in ("/scenes", f"/characters/{hero}/portrait"):
        answer(upload(gm, largest, to=path), 201)
        assert names(upload(gm, black_png(SIDE + 1, 1), to=path), SIDE)
        assert names(upload(gm, black_png(SIDE, height + 1, colour=False), to=path), MEGAPIXELS)


def test_bombs(site, gm):
    pixels, deep = black_png(20_000, 20_000, colour=False), b'{"resolution":' + b"[" * 900_000
    packed = b64encode(pixels).decode()
    character = answer(gm.get(f"/characters/{gm.add('Robin')}/export")) | {"portrait": packed}
    assert names(upload(gm, pixels), SIDE)
    assert names(upload(gm, uvtt(image=packed)), SIDE)
    assert names(upload(gm, json.dumps(character).encode(), to="/characters/import"), SIDE)
    assert names(upload(gm, b'{"resolution":[' + b"[]," * (UPLOAD // 3 - 10)), 1_000_000)
    refusal(upload(gm, deep), 422), refusal(upload(gm, deep, to="/characters/import"), 422)
    assert gm.post(deep).is_client_error
    field = b'--cut-here\r\nContent-Disposition: form-data; name="name"\r\n\r\n' + bytes(MEGABYTE) + b"\r\n"
    fields = (field for _ in range(IMPORT // MEGABYTE - 1))
    assert "4kb" in refusal(site.http.post(IMPORTS, content=fields, headers=bearer(HOST_KEY) | FORM), 400).lower()


@pytest.fixture
def files(gm):
    answer(upload(gm, SMALL), 201)
    return files_of(gm.get("/export").content)


@pytest.fixture
def import_campaign(site, tmp_path):
    yield lambda files, method: post(
        site, IMPORTS, HOST_KEY, pieces_of(write_zip(tmp_path / "campaign.zip", files, method))
    )
    (tmp_path / "campaign.zip").unlink()


def test_the_packed_bytes_of_an_import(files, import_campaign, tmp_path):
    bare = write_zip(tmp_path / "campaign.zip", files | {"more": b""}, ZIP_STORED).stat().st_size
    assert names(import_campaign(files | {"more": zeros(IMPORT - bare + 1)}, ZIP_STORED), IMPORT, 413)
    answer(import_campaign(files | {"more": zeros(IMPORT - bare)}, ZIP_STORED), 201)


def test_the_unpacked_bytes_of_an_import_and_the_stored_bytes_of_a_campaign(site, files, import_campaign):
    [picture], count = lines_of(files, "pictures"), IMPORT // (2 * MEGABYTE)
    tile, tiles = files.pop(f"pictures/{picture['id']}/{picture['tiles'][0]}"), [f"0-{x}-0.png" for x in range(count)]
    files = with_lines(files, "pictures", [picture | {"tiles": tiles}])
    files["storytable.json"] = files["storytable.json"].encode()
    rest = sum(map(len, files.values()))

    def filled(size):
        sizes = [2 * MEGABYTE] * (count - 1) + [size - rest - 2 * MEGABYTE * (count - 1)]
        return files | {f"pictures/{picture['id']}/{n}": padded(tile, s) for n, s in zip(tiles, sizes, strict=True)}

    assert names(import_campaign(filled(IMPORT + 1), ZIP_DEFLATED), IMPORT)
    gm = Client(site, **answer(import_campaign(filled(IMPORT), ZIP_DEFLATED), 201))
    # That leaves room for `rest` bytes: a black picture fits, and a noisy one does not.
    answer(upload(gm, SMALL), 201)
    assert names(upload(gm, saved(Image.fromarray(noise((128, 128), 1)))), STORED)


def test_a_zip_whose_text_is_a_bomb(files, import_campaign):
    size = IMPORT // 2
    for name in ("storytable.json", "scenes.jsonl", "seats.jsonl"):
        assert name in refusal(import_campaign(files | {name: zeros(size)}, ZIP_DEFLATED), 422)
    assert "damaged" in refusal(import_campaign(files | {"seats.jsonl": b"[" * 100_000}, ZIP_DEFLATED), 422)
