"""Map frames through a real room."""

import asyncio
import threading

from app.features.maps import signals
from app.features.maps.signals import Beacon, Drag
from app.features.maps.views.feed import OpenMap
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
                room.subscribe(watching.connection, OpenMap(scene=scene))
                assert kinds(await watching.news()) == ["reset"]
                await gm.do("show_scene", scene=scene)
                assert kinds(await watching.news()) == ["reset", "scene"]
                await ann.do("place_tokens", scene=scene, characters=[wren])
                room.signal(gm.seat, Beacon(type="beacon", scene=scene, x=1, y=1))
                assert kinds(await watching.news()) == ["token", "beacon"]
                watching.connection.show(room.table, None)
                assert kinds(await watching.news()) == ["reset", "scene", "token"]
                assert kinds(await chatting.news()) == []

    asyncio.run(play())


def test_drags_are_measured_off_the_event_loop_and_only_the_last_that_waits(tmp_path, monkeypatch):
    measured, measure = [], signals.measure

    def noted(table, seat, scene, steps, *more):
        measured.append((threading.current_thread() is threading.main_thread(), steps[0].x))
        return measure(table, seat, scene, steps, *more)

    monkeypatch.setattr(signals, "measure", noted)

    async def play():
        async with running_hub(f"sqlite:///{tmp_path}/maps.db") as hub:
            gm = await Player.founding(hub)
            ann, room = await gm.guest("Ann"), gm.room
            wren, scene = await ann.add("Wren"), (await gm.do("add_scene", name="Field"))["scene_id"]
            await gm.do("show_scene", scene=scene)
            await ann.do("place_tokens", scene=scene, characters=[wren], x=50, y=50)
            async with ann.screen() as own, gm.screen() as other:
                for screen in (own, other):
                    room.subscribe(screen.connection, OpenMap(scene=scene))
                    await screen.news()
                for x in (150, 250, 350):
                    room.signal(ann.seat, Drag(type="drag", scene=scene, moves=[{"character": wren, "x": x, "y": 50}]))
                assert kinds(await other.news()) == ["drag"] * 3
                await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() == "slow signal"))
                frames = await own.news()
                assert [item["value"]["measure"]["cost"] for frame in frames for item in frame["map"]] == [15]

    asyncio.run(play())
    assert measured == [(False, 350)]
