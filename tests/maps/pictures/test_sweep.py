"""Pictures that nothing uses go, and stop counting; those that undo could bring back stay."""

import pytest

from app.engine.undo import history
from app.features.maps.commands.imports import ImportedScene, ImportScene
from app.rules import Refusal
from app.storage.files import GRACE_SECONDS, GRACE_WHEN_FULL_SECONDS
from tests.support.hubs import Player, running_hub

TILES = [(0, x, 0, b"tile") for x in range(9)]


async def add_scene(gm, then=None):
    async with gm.hub.files.adding_tiles(gm.campaign_id, iter(TILES), 36) as picture:
        command = ImportScene(id=picture, name="Crypt", contents=ImportedScene("map", 4600, 10, picture))
        return picture, (await (then or gm).room.execute((then or gm).seat, command))["id"]


async def left_after_a_sweep(gm):
    """The second round finds the table out of memory."""
    now = gm.hub.world.now()
    await gm.hub.files.sweep([gm.room.table], now)
    await gm.hub.files.sweep([], now + GRACE_SECONDS + 1)
    return set(await gm.hub.files.stored(gm.campaign_id))


async def test_a_picture_goes_once_it_is_unused_and_past_undo(database_url, monkeypatch):
    monkeypatch.setattr(history, "STEPS_PER_SEAT", 5)
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        robin = await gm.add("Robin")
        old, new, stray = [await hub.files.add(gm.campaign_id, b"face") for _ in range(3)]
        (kept, _), (deleted, scene) = await add_scene(gm), await add_scene(gm)
        for face in (old, new):
            await gm.do("set_portrait", character=robin, picture=face)
        await gm.do("delete_scene", scene=scene)
        await hub.files.sweep([gm.room.table], hub.world.now())
        assert await hub.files.get(gm.campaign_id, stray) == b"face"
        assert await left_after_a_sweep(gm) == {old, new, kept, deleted}
        for number in range(5):
            await gm.add(f"Guard {number}")
        assert await left_after_a_sweep(gm) == {new, kept}
        assert [await hub.files.tile(gm.campaign_id, p, 0, 8, 0) for p in (kept, deleted)] == [b"tile", None]
        assert await hub.files.tile("another", kept, 0, 8, 0) is None


async def test_a_full_campaign_makes_room_and_a_refused_scene_takes_none(database_url):
    clock = [1_000_000]
    async with running_hub(database_url, now=lambda: clock[0]) as hub:
        gm, hub.files.max_bytes = await Player.founding(hub), 100
        with pytest.raises(Refusal, match="Only the GM"):
            await add_scene(gm, then=await gm.guest("Ann"))
        await hub.files.add(gm.campaign_id, bytes(90))
        with pytest.raises(Refusal, match="at most 100 bytes"):
            await add_scene(gm)
        clock[0] += GRACE_WHEN_FULL_SECONDS + 1
        picture, _ = await add_scene(gm)
        assert set(await hub.files.stored(gm.campaign_id)) == {picture}
