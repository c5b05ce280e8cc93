"""Uploads that their sender drops, and those whose campaign is deleted meanwhile."""

import asyncio
import socket

import pytest

from app.features.maps.commands.imports import ImportedScene, ImportScene
from app.rules import Refusal
from tests.campaigns.files import rows_of, transfers_of
from tests.maps.pictures.files import halves, saved
from tests.support.hubs import Player, running_hub
from tests.support.uploads import upload


def test_a_dropped_upload_is_not_logged(site, gm):
    before = site.output
    with socket.create_connection(("127.0.0.1", site.port)) as line:
        line.sendall(
            f"POST /vtt{gm.path}/scenes HTTP/1.1\r\nHost: table.test\r\nAuthorization: Bearer {gm.token}\r\n"
            "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 9999\r\n"
            "Expect: 100-continue\r\n\r\n".encode()
        )
        assert b"100 Continue" in line.recv(100)
    assert upload(gm, saved(halves())).status_code == 201
    assert site.output == before


@pytest.mark.parametrize("tiles_first", [0, 4, 8])
async def test_a_campaign_deleted_during_an_upload_is_named_as_the_cause(database_url, tiles_first):
    async with running_hub(database_url) as hub:
        gm, loop = await Player.founding(hub), asyncio.get_running_loop()

        def tiles():
            yield from ((0, x, 0, b"tile") for x in range(tiles_first))
            asyncio.run_coroutine_threadsafe(transfers_of(hub).delete(gm.campaign_id), loop).result()
            yield from ((0, x, 0, b"tile") for x in range(tiles_first, 8))

        async def upload_a_map():
            async with hub.files.adding_tiles(gm.campaign_id, tiles(), 36) as picture:
                scene = ImportScene(id=picture, name="Crypt", contents=ImportedScene("map", 4600, 10, picture))
                await gm.room.execute(gm.seat, scene)

        with pytest.raises(Refusal, match="deleted"):
            await upload_a_map()
        with pytest.raises(Refusal, match="deleted"):
            await hub.files.add(gm.campaign_id, b"face")
        with pytest.raises(Refusal, match="deleted"):
            await gm.do("add_character", name="From a roster")
        assert not any(rows_of(hub).values())
