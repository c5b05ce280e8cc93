"""For every command and every viewer: the old page plus what was pushed equals a fresh page."""

import asyncio
import random

import pytest

from app.features.maps.model import Scene
from app.i18n import LANGUAGES
from app.realtime.snapshots import PAGE
from tests.properties.deck import dealt, deck, types_of
from tests.properties.evening import evening
from tests.properties.mirrors import MIRRORS, Canvas, is_map
from tests.properties.moves import ABOUT_A_ROLL, Moves
from tests.support.games import GAMES

SECOND_CHANCES = 10


async def agree(night, mirrors, context):
    for screen in night.screens:
        if screen.connection.ended.done():
            continue
        mirror, fresh = mirrors.setdefault(screen, MIRRORS[screen.door]()), MIRRORS[screen.door]()
        canvas, fresh_canvas = mirrors.setdefault((screen, "map"), Canvas()), Canvas()
        for frame in await screen.taken():
            (canvas if is_map(frame) else mirror).apply(frame)
        fresh_canvas.apply(screen.fresh_map())
        assert canvas.items == fresh_canvas.items, context
        fresh.apply(await screen.fresh())
        (table, log), (fresh_table, fresh_log) = mirror.state(), fresh.state()
        assert table == fresh_table, context
        assert log[:PAGE] == fresh_log, context


async def refill(night, gm, number):
    """Replace whoever was removed or signed out."""
    watched = {screen.connection.seat for screen in night.screens if not screen.connection.ended.done()}
    if len({seat.id for seat in watched if not seat.display}) < 3 and night.table.campaign.joining:
        # Viewers share renderings, so the players' languages differ from the GM's and from each other's.
        language = list(LANGUAGES.values())[len(night.table.seats) % len(LANGUAGES)]
        language.run(night.watch, await night.join(f"Player {number}"))
    if not any(seat.display for seat in watched):
        night.watch(await night.add_display(gm))


def until_all_are_accepted(chance, system, accepted):
    yield from deck(chance, system)
    for _ in range(SECOND_CHANCES):
        yield from dealt(chance, types_of(system) - accepted)


async def play(folder, system, seed):
    chance, mirrors, accepted = random.Random(seed), {}, set()
    async with evening(folder, system) as night:
        gm = next(iter(night.table.seats.values()))
        night.watch(gm)
        for number, kind in enumerate(until_all_are_accepted(chance, system, accepted)):
            night.begin(f"s{number}", luck=seed)
            await refill(night, gm, number)
            command = Moves(chance, night.table, await night.rolls(gm) if kind in ABOUT_A_ROLL else ()).make(kind)
            for seat in (chance.choice(list(night.table.seats.values())), gm):
                if isinstance(await night.send(seat, command), dict):
                    accepted.add(command["type"])
                    if "character" in command:
                        chance.choice(night.screens[-8:]).open_sheet(command["character"])
                    if command["type"] == "add_scene":
                        scene = chance.choice(list(night.table.all(Scene)))
                        night.screens[0].open_map(scene=scene, as_player=chance.random() < 0.5)
                    if command["type"] in ("send_players", "set_dark_sight"):
                        night.screens[1].open_map(as_seat=chance.choice([None, *night.table.seats]))
                    await agree(night, mirrors, (system, seed, number, command))
                    await assert_stored(night)
                    break
        await agree(night, mirrors, (system, seed))
    return accepted


async def assert_stored(night):
    """A restart would find this very table, and so everything that can be undone or redone, in its order."""
    stored, _ = await night.hub.store.load(night.table.campaign.id)
    assert stored == night.table._replace(here=frozenset())
    assert list(stored.history) == list(night.table.history)


@pytest.mark.parametrize("system", GAMES)
def test_pushes_keep_every_screen_equal_to_a_fresh_one(tmp_path, system):
    assert asyncio.run(play(tmp_path, system, seed=0)) >= types_of(system)
