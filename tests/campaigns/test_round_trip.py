"""Export, import, export gives the same file, for a table at which every command has been played."""

import random

import pytest

from tests.campaigns.files import exported, files_of, imported, lines_of
from tests.properties.deck import deck
from tests.properties.evening import evening
from tests.properties.moves import ABOUT_A_ROLL, Moves
from tests.support.databases import empty_database
from tests.support.games import GAMES
from tests.support.hubs import Player, running_hub

STEPS_BETWEEN_TRIPS = 70


async def play(night, chance, system):
    """Stops now and then, since a later command may clear away what an earlier one made."""
    gm = next(iter(night.table.seats.values()))
    for number, kind in enumerate(deck(chance, system), 1):
        night.begin(f"s{number}")
        if len(night.table.seats) < 3 and night.table.campaign.joining and not night.table.campaign.archived:
            await night.join(f"Player {number}")
        command = Moves(chance, night.table, await night.rolls(gm) if kind in ABOUT_A_ROLL else ()).make(kind)
        for seat in (chance.choice(list(night.table.seats.values())), gm):
            if isinstance(await night.send(seat, command), dict):
                break
        if number % STEPS_BETWEEN_TRIPS == 0:
            yield Player(night.hub, night.table.campaign.id, None, night.room, gm)
    yield Player(night.hub, night.table.campaign.id, None, night.room, gm)


@pytest.mark.parametrize("system", GAMES)
async def test_a_generated_campaign_goes_to_postgres_and_back_unchanged(tmp_path, system):
    with empty_database("postgres", tmp_path) as url:
        async with evening(tmp_path, system) as night, running_hub(url) as postgres:
            async for gm in play(night, random.Random(1), system):
                first = await exported(gm)
                abroad = await imported(postgres, first)
                second = await exported(abroad)
                assert files_of(second) == files_of(first)
                assert await abroad.texts() == await gm.texts()
            night.begin("home")
            assert await exported(await imported(night.hub, second)) == first
    assert all(lines_of(files_of(first), name) for name in ("characters", "entries", "seats"))
