"""An upload that does not fit is refused by its cause and leaves nothing, and tables go on saving."""

import sqlite3
from contextlib import contextmanager, suppress
from unittest.mock import patch

import psycopg
import pytest
from PIL import Image

from app.rules import Refusal
from app.storage import Unavailable
from tests.maps.pictures.files import noise, saved
from tests.support.clients import Site, answer, bearer, command, refusal
from tests.support.hubs import Player, engine_of, running_hub
from tests.support.server import HOST_KEY, STORYTABLE
from tests.support.small_disks import as_seen_by, on_a_small_disk, with_small_files
from tests.support.uploads import upload

MB = 1_000_000
TILES = [(0, x, 0, b"tile") for x in range(9)]


def noisy_map(side):
    """It takes about four bytes a pixel as tiles, and three as it is."""
    return saved(Image.fromarray(noise((side, side), 0)), compress_level=0)


@contextmanager
def cramped(folder, wrapper):
    (folder / "data").mkdir(exist_ok=True)
    site = Site(folder, database_url=f"sqlite:///{folder / 'data' / 'storytable.db'}")
    site.program = [*wrapper, *STORYTABLE]
    with site:
        yield site


def charged(site):
    listed = answer(site.http.get("/api/campaigns", headers=bearer(HOST_KEY)))["campaigns"]
    return [campaign["picture_bytes"] for campaign in listed]


def import_of(site, data):
    return site.http.post("/api/campaigns/import", files={"file": data}, headers=bearer(HOST_KEY))


@pytest.mark.parametrize("limit", ["disk", "file size"])
def test_an_upload_that_would_fill_the_disk_is_refused_and_tables_go_on_saving(tmp_path, limit):
    wrapper = on_a_small_disk(tmp_path / "data", 12 * MB) if limit == "disk" else with_small_files(9 * MB)
    with cramped(tmp_path, wrapper) as site:
        gm, other = site.found(), site.found()
        answer(upload(gm, noisy_map(1_150)), 201)
        before = charged(site)
        assert "disk is full" in refusal(upload(gm, noisy_map(1_400)), 507)
        assert "disk is full" in refusal(import_of(site, gm.get("/export").content), 507)
        assert charged(site) == before
        for _ in range(50):
            other.do("say", text="We play on. " * 300)
        answer(upload(gm, noisy_map(100)), 201)
        answer(site.http.get("/healthz"))
        site.http.delete(gm.path, params={"name": "Sherwood"}, headers=bearer(gm.token)).raise_for_status()
        answer(upload(other, noisy_map(1_150)), 201)


def test_health_fails_for_as_long_as_something_else_fills_the_disk(tmp_path):
    with cramped(tmp_path, on_a_small_disk(tmp_path / "data", 4 * MB)) as site:
        gm, other = site.found(), as_seen_by(site.process, tmp_path / "data" / "film.mp4")
        with suppress(OSError):
            other.write_bytes(bytes(4 * MB))
        bodies = (command("say", text="We play on. " * 300) for _ in range(1_000))
        unsaved = next(body for body in bodies if not gm.post(body).is_success)
        assert "disk is full" in refusal(site.http.get("/healthz"), 503)
        assert "disk is full" in refusal(gm.post(unsaved), 503)
        other.unlink()
        answer(site.http.get("/healthz"))
        answer(gm.post(unsaved))


def test_a_full_temporary_folder_is_named(tmp_path):
    wrapper = on_a_small_disk(folder := tmp_path / "temporary", 8 * MB)
    with cramped(tmp_path, [*wrapper, "env", f"TMPDIR={folder}"]) as site:
        gm = site.found()
        # No room for the file as it arrives, for the copy that is opened, and for the tiles.
        for side in (1_700, 1_300, 1_000):
            assert "temporary folder has no room" in refusal(upload(gm, noisy_map(side)), 507), side
        answer(upload(gm, noisy_map(300)), 201)
        with suppress(OSError):
            as_seen_by(site.process, folder / "film.mp4").write_bytes(bytes(8 * MB))
        assert "temporary folder has no room" in refusal(gm.get("/export"), 507)
        browser = {"Accept": "text/html", **bearer(gm.token)}
        assert 'role="alert">The server’s temporary' in site.http.get(f"{gm.page}/export", headers=browser).text


@contextmanager
def full_at(hub, start, after=0):
    """Statements that start so fail as on a full disk, after the first few."""
    dialect, seen = engine_of(hub).dialect, []
    error = psycopg.errors.DiskFull() if dialect.name == "postgresql" else sqlite3.OperationalError()
    error.sqlite_errorcode = sqlite3.SQLITE_FULL if dialect.name == "sqlite" else None

    def failing(execute):
        def attempt(cursor, statement, *arguments):
            if statement.startswith(start):
                seen.append(statement)
                if len(seen) > after:
                    raise error
            execute(cursor, statement, *arguments)

        return attempt

    names = ("do_execute", "do_executemany", "do_execute_no_params")
    with patch.multiple(dialect, **{name: failing(getattr(dialect, name)) for name in names}):
        yield


async def keep_tiles(gm, tiles=TILES):
    async with gm.hub.files.adding_tiles(gm.campaign_id, iter(tiles), 36):
        pass


async def test_a_disk_that_fills_in_the_middle_of_a_map_keeps_none_of_it(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        with full_at(hub, "INSERT INTO tiles", after=1), pytest.raises(Refusal, match="disk is full"):
            await keep_tiles(gm)
        assert await hub.files.stored(gm.campaign_id) == {}
        await hub.ping()


async def test_half_a_map_that_cannot_be_removed_at_once_goes_when_it_can(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        with full_at(hub, ("INSERT INTO tiles", "DELETE"), after=1), pytest.raises(Refusal, match="disk is full"):
            await keep_tiles(gm)
        assert await hub.files.stored(gm.campaign_id)
        await hub.maintain()
        assert await hub.files.stored(gm.campaign_id) == {}


async def test_health_fails_while_a_database_that_reads_cannot_write(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        with full_at(hub, ("INSERT", "UPDATE", "WITH", "CREATE", "PRAGMA user_version")):
            with pytest.raises(Unavailable):
                await gm.do("say", text="Hello")
            with pytest.raises(Unavailable):
                await hub.ping()
        await hub.ping()
