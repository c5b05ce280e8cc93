"""Every fault once, and proof that each check can fail."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.features.characters.model import Character
from app.storage.schema import entries, table_of
from tests.faults.faults import FAULTS
from tests.faults.postgres import binaries
from tests.faults.run import fault_run
from tests.support.databases import missing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The faults need Linux")


def run_for_long(work):
    """In a thread, since Playwright leaves its own loop running in the main one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(work, 300)).result()


async def counts(run):
    return {name: len(wrong) for name, wrong in (await run.findings()).items() if wrong}


def test_two_processes_on_postgres(tmp_path):
    async def play():
        async with fault_run("postgres", tmp_path, tables=2) as run:
            await run.play(500, len(FAULTS["postgres"]))
            assert await counts(run) == {}

    if not binaries():
        missing("The fault run: Postgres's initdb is not installed")
    run_for_long(play())


def test_one_process_on_sqlite_and_then_each_check_failing(tmp_path):
    async def play():
        async with fault_run("sqlite", tmp_path, tables=1) as run:
            await run.play(150, len(FAULTS["sqlite"]))
            assert await counts(run) == {}
            await spoil(run, *run.parties)

    run_for_long(play())


async def spoil(run, party):
    async def store(statement):
        await run.store.database.write(lambda connection: connection.execute(statement).close())

    async def done(**fields):
        sent = party.send(party.clients[0], fields)
        await run.until(lambda: sent.reply)
        return sent

    party.clients[1].screen.state()[0][0]["name"] = "Not its name"
    run.patience, patience = 0.2, run.patience
    await run.settle("spoiling")
    run.patience = patience
    assert await counts(run) == {"out of step": 1}
    run.out_of_step.clear()

    lost = await done(type="say", text="#")
    await store(entries.delete().filter_by(text=lost.command["text"]))
    await done(type="say", text="/x no number in its note")
    assert await counts(run) == {"lost": 2}

    doubled = await done(type="say", text="#")
    again = await done(type="add_character", name="#")
    await store(
        table_of(Character)
        .update()
        .filter_by(name=again.command["name"])
        .values(name=f"{again.command['name']} {doubled.command['text']}")
    )
    (await done(type="say", text="#")).reply = {"refused": "", "status": 409}
    (await done(type="say", text="#")).reply = None
    assert await counts(run) == {"lost": 2, "doubled": 1, "refused but stored": 1, "failed": 1}
