"""For every command and every viewer: the old page plus what was pushed equals a fresh page."""

import asyncio
import random
from dataclasses import replace

from app.live.room import PAGE
from app.systems import SYSTEMS
from tests.properties.evening import evening
from tests.properties.mirrors import MIRRORS
from tests.properties.moves import TYPES, Moves, deck

SEEDS, DECKS = 2, 3


async def agree(night, mirrors, context):
    for screen in night.screens:
        if screen.connection.ended.done():
            continue
        mirror, fresh = mirrors.setdefault(screen, MIRRORS[screen.door]()), MIRRORS[screen.door]()
        for frame in await screen.taken():
            mirror.apply(frame)
        fresh.apply(await screen.fresh())
        (table, log), (fresh_table, fresh_log) = mirror.state(), fresh.state()
        assert table == fresh_table, context
        assert log[:PAGE] == fresh_log, context


async def refill(night, number):
    """Replace whoever was removed or signed out."""
    watched = {screen.connection.seat.id for screen in night.screens if not screen.connection.ended.done()}
    if len(watched) < 3 and night.table.campaign.joining:
        night.watch(await night.join(f"Player {number}"))


async def play(folder, system, seed):
    chance, mirrors, accepted = random.Random(seed), {}, set()
    async with evening(folder, system) as night:
        gm = next(iter(night.table.seats.values()))
        night.watch(gm)
        for number, kind in enumerate(kind for _ in range(DECKS) for kind in deck(chance)):
            night.begin(f"s{number}")
            await refill(night, number)
            log = await night.room.log(gm, None)
            rolls = [entry["id"] for entry in log["entries"] if entry.get("can_reveal")]
            command = Moves(chance, night.table, rolls).make(kind)
            for seat in (chance.choice(list(night.table.seats.values())), gm):
                if isinstance(await night.send(seat, command), dict):
                    accepted.add(kind)
                    break
            if "character" in command:
                night.room.open_sheet(chance.choice(night.screens[-6:]).connection, command["character"])
            await agree(night, mirrors, (system, seed, number, command))
        stored, _ = await night.hub._store.load(night.table.campaign.id)
        assert stored == replace(night.table, here=frozenset())
    return accepted


def test_pushes_keep_every_screen_equal_to_a_fresh_one(tmp_path):
    accepted = set()
    for system in SYSTEMS:
        for seed in range(SEEDS):
            accepted |= asyncio.run(play(tmp_path / f"{system}{seed}", system, seed))
    assert accepted == TYPES
