"""For every command: screens at a process that only reads the trail equal fresh ones, without starting afresh."""

import random
from contextlib import AsyncExitStack

from app.realtime.peers import Peers
from app.server import open_hub
from app.settings import Settings
from tests.properties.conftest import still_timers  # noqa: F401 - a fixture
from tests.properties.deck import deck
from tests.properties.evening import Evening, evening
from tests.properties.moves import ABOUT_A_ROLL, Moves
from tests.properties.test_convergence import agree


async def test_a_follower_converges_over_merged_revisions(tmp_path, monkeypatch, caplog):
    # The trail works on SQLite too, which is quicker.
    monkeypatch.setattr(Peers, "count", 1)
    # So that some news is rendered in a thread, and some not.
    monkeypatch.setattr("app.realtime.broadcaster.MANY_CHANGES", 4)
    chance, mirrors = random.Random(0), {}
    async with evening(tmp_path, "fast") as night, AsyncExitStack() as stack:
        gm, ann = next(iter(night.table.seats.values())), await night.join("Ann")
        await night.join("Bob")
        far, hub = Evening(stack), open_hub(Settings(data_dir=tmp_path, commands_per_second=0), night.world)
        await stack.enter_async_context(hub.running())
        far.room = await hub.room(night.table.campaign.id)
        far.watch(gm)
        far.watch(ann)
        committer, kinds = far.room.committer, set()
        for number, kind in enumerate(deck(chance, "fast")):
            night.begin(f"s{number}")
            kinds.add(kind)
            command = Moves(chance, night.table, await night.rolls(gm) if kind in ABOUT_A_ROLL else ()).make(kind)
            if command.get("seat") in (gm.id, ann.id) and kind in ("remove_seat", "reset_link"):
                continue
            for seat in (chance.choice(list(night.table.seats.values())), gm):
                if isinstance(await night.send(seat, command), dict):
                    break
            if chance.random() < 0.25:
                news = await hub.store.catch_up(committer.table, committer.revision)
                # Erasing a roll takes rulings out of the trail.
                assert news.changes is not None or {"judge_roll", "delete_entry"} <= kinds, kinds
                kinds = set()
                await far.room.maintain(stale=True)
                assert far.table == night.table._replace(here=far.table.here), command
                assert list(far.table.history) == list(night.table.history)
                await agree(far, mirrors, (number, command))
        assert not any(screen.connection.ended.done() for screen in far.screens[:2])
    assert "Traceback" not in caplog.text
