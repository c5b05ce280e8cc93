import asyncio
import re
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import Mock

from sqlalchemy import event

from app.realtime.snapshots import PAGE, SHARED_ENTRIES
from app.storage.bulk import SQLITE_ROWS
from tests.support.hubs import Player, engine_of, running_hub


def statements_of(hub, words):
    seen = []

    @event.listens_for(engine_of(hub), "before_cursor_execute")
    def note(connection, cursor, statement, *rest):
        if words in statement:
            seen.append(statement)

    return seen


async def texts(player):
    present = await player.room.snapshot(player.seat, {})
    return [entry["text"] for entry in present.log["entries"]]


async def test_more_tables_than_fit_in_a_statement_each_keep_their_own_changes(database_url, monkeypatch):
    async with running_hub(database_url) as hub:
        gms = await asyncio.gather(*(Player.founding(hub) for _ in range(SQLITE_ROWS + 2)))
        guards = await asyncio.gather(*(gm.add("Guard") for gm in gms))
        spy = Mock(wraps=engine_of(hub).dialect.do_execute)
        monkeypatch.setattr(engine_of(hub).dialect, "do_execute", spy)
        await asyncio.gather(
            *(
                gm.do("adjust_meter", character=guard, meter="hp", by=-1 - number % 3)
                for number, (gm, guard) in enumerate(zip(gms, guards, strict=True))
            )
        )
        updates = re.findall(r'UPDATE "characters" SET (.*?) FROM', " ".join(call.args[1] for call in spy.mock_calls))
        assert 1 <= len(updates) <= 2
        assert "campaign_id" not in updates[0]
        for gm in gms:
            assert await gm.stored() == gm.room.table._replace(here=frozenset())


async def test_seats_that_arrive_together_share_a_read_of_the_log_but_not_its_secrets(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann, bob = await gm.guest("Ann"), await gm.guest("Bob")
        await ann.do("say", text="/w Bob psst")
        reads = statements_of(hub, "FROM entries")
        logs = await asyncio.gather(*map(texts, (gm, ann, bob)))
        assert (["psst" in log for log in logs], len(reads)) == ([False, True, True], 1)
        await gm.do("say", text="Later")
        assert (await texts(ann))[:2] == ["Later", "psst"]


async def test_a_page_is_full_however_much_of_the_latest_is_hidden(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann, _ = await gm.guest("Ann"), await gm.guest("Bob")
        for number in range(PAGE):
            await gm.do("say", text=str(number))
        for _ in range(SHARED_ENTRIES - PAGE + 1):
            await ann.do("say", text="/w Bob psst")
        assert await texts(gm) == [str(number) for number in reversed(range(PAGE))]


async def test_a_round_copies_the_write_ahead_log_into_the_database(tmp_path):
    async with running_hub(f"sqlite:///{tmp_path}/tables.db") as hub:
        await hub.maintain()
        await (await Player.founding(hub)).do("say", text="Copied")
        await hub.maintain()
        with closing(sqlite3.connect(shutil.copy(tmp_path / "tables.db", tmp_path / "alone.db"))) as alone:
            assert ("Copied",) in alone.execute("SELECT text FROM entries").fetchall()
