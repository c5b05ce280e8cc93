"""Slow work leaves the event loop, whichever command or view leads to it."""

import asyncio
import threading

from app.features.maps.geometry import areas
from app.features.maps.model import Sight
from app.realtime import offload
from app.realtime.broadcaster import Broadcaster
from app.slow import slow_work
from tests.maps.test_slow_work import ZIGZAG
from tests.support.hubs import Player, running_hub, until


async def test_a_job_stays_on_the_loop_unless_it_reaches_slow_work():
    loop, starts = threading.current_thread(), []

    def job(is_slow):
        starts.append(threading.current_thread() is loop)
        try:
            if is_slow:
                slow_work()
        except Exception:
            return "swallowed"
        return "done"

    assert (await offload(job, False), starts) == ("done", [True])
    starts.clear()
    assert (await offload(job, True), starts) == ("done", [True, False])
    starts.clear()
    assert (await offload(job, False, slow=True), starts) == ("done", [False])
    slow_work()


async def test_sight_after_deleting_a_character_is_worked_out_off_the_loop(tmp_path, monkeypatch):
    threads, pack = set(), areas.pack
    async with running_hub(f"sqlite:///{tmp_path}/tables.db") as hub:
        gm = await Player.founding(hub)
        ann, scene = await gm.guest("Ann"), (await gm.do("add_scene", name="Maze"))["scene_id"]
        await gm.do("edit_scene", scene=scene, fog="sight")
        await gm.do("add_walls", scene=scene, points=ZIGZAG)
        await gm.do("show_scene", scene=scene)
        for name, y in (("Wren", 650), ("Tuck", 950)):
            await gm.do("place_tokens", scene=scene, characters=[hero := await ann.add(name)], x=950, y=y)
        before = gm.room.table.all(Sight)
        monkeypatch.setattr(areas, "pack", lambda shape: threads.add(threading.current_thread()) or pack(shape))
        await gm.do("delete_character", character=hero)
        assert gm.room.table.all(Sight) != before
    assert threads
    assert threading.current_thread() not in threads


async def test_a_tap_is_shown_while_a_change_is_rendered_and_neither_is_lost(tmp_path, monkeypatch):
    rendering, release, render = threading.Event(), threading.Event(), Broadcaster._render

    def render_slowly(*arguments):
        slow_work()
        rendering.set()
        release.wait(30)
        return render(*arguments)

    async with running_hub(f"sqlite:///{tmp_path}/tables.db") as hub:
        gm = await Player.founding(hub)
        async with gm.screen() as screen:
            monkeypatch.setattr(Broadcaster, "_render", render_slowly)
            adding = asyncio.create_task(gm.add("Wren"))
            await until(rendering.is_set)
            tapping = asyncio.create_task(gm.do("x_card"))
            await until(lambda: gm.room.table.pause)
            early = str(await screen.news())
            release.set()
            await asyncio.gather(adding, tapping)
            late = str(await screen.news())
    assert ("'paused': True" in early, "Wren" in early) == (True, False)
    assert ("'paused'" in late, "Wren" in late) == (False, True)
