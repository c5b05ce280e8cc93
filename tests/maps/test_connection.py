"""Map frames through a real room."""

import asyncio

from app.table.maps.signals import Beacon
from tests.support.hubs import Player, running_hub


def kinds(frames):
    return [item["kind"] for frame in frames for item in frame.get("map", [])]


def test_frames_go_only_to_open_maps_and_again_after_a_fresh_start(tmp_path):
    async def play():
        async with running_hub(f"sqlite:///{tmp_path}/maps.db") as hub:
            gm = await Player.founding(hub)
            ann, room = await gm.guest("Ann"), gm.room
            wren, scene = await ann.add("Wren"), (await gm.do("add_scene", name="Field"))["scene_id"]
            async with ann.screen() as watching, ann.screen() as chatting:
                room.open_map(watching.connection, scene, False)
                assert kinds(await watching.news()) == ["reset"]
                await gm.do("show_scene", scene=scene)
                assert kinds(await watching.news()) == ["reset", "scene"]
                await ann.do("place_tokens", scene=scene, characters=[wren])
                room.signal(gm.seat, Beacon(type="beacon", scene=scene, x=1, y=1))
                assert kinds(await watching.news()) == ["token", "beacon"]
                watching.connection.follow(room.table, None)
                assert kinds(await watching.news()) == ["reset", "scene", "token"]
                assert kinds(await chatting.news()) == []

    asyncio.run(play())
