"""After any play, an export imports and shows each seat what it should, and so does a backup.

PROPERTY_RUNS multiplies the number of seeds.
"""

import asyncio
import json
import os
import random
import re
from contextlib import suppress

import pytest
from PIL import Image
from pydantic import ValidationError

from app.engine import Seat, UndoStep
from app.engine.undo.steps import UndoHistory
from app.engine.views.table import table_view, view_for
from app.feature_list import FEATURES
from app.features.characters.commands import SetPortrait
from app.features.characters.model import Character
from app.features.journal import views as journal
from app.features.journal.model import Page
from app.features.journal.routes.api import add_picture
from app.features.maps.commands.imports import ImportedScene, ImportScene, ReplacePicture
from app.features.maps.model import Door, Light, Scene
from app.features.maps.views.feed import OpenMap
from app.features.safety.model import Safety
from app.features.saved_rolls.model import SavedRoll
from app.features.seats.model import SeatRequest
from app.features.sounds.model import Playback
from app.features.tracker.model import TurnRolls
from app.folders import MIGRATIONS
from app.rules import Refusal
from app.storage import backup
from app.storage.engine import open_engine
from app.web.json_encoder import encode
from tests.campaigns.files import exported, imported, rows_in
from tests.maps.pictures.files import noise, saved
from tests.properties import picking
from tests.properties.behind_backs import others_whisper_and_roll
from tests.properties.deck import deck
from tests.properties.evening import evening
from tests.properties.map_moves import the_gm_builds_in_private
from tests.properties.moves import ABOUT_A_ROLL, Moves
from tests.support.games import GAMES
from tests.support.hubs import Player, engine_of, running_hub

SEEDS = range(int(os.environ.get("PROPERTY_RUNS", 1)))
STEPS_BETWEEN_EXPORTS = 45
_ID = re.compile(r"\b(?:start|[sh]\d+)x\d+\b|\bmark\d+\b")


@pytest.fixture(autouse=True)
def longest_name_too(monkeypatch):
    """The game adds to some names, which an import must not then find too long."""
    monkeypatch.setattr(picking, "WORDS", [*picking.WORDS, "W" * 100])


def picture(chance, kind):
    return saved(Image.fromarray(noise((8, 8), chance.randrange(1_000))), kind)


async def upload_a_map(night, chance, gm):
    """As a new scene with walls, which nobody shows, or as a picture of another size for an old one."""
    tile, old = picture(chance, "PNG"), chance.choice([None, None, *night.table.all(Scene)])
    async with night.hub.files.adding_tiles(night.room.id, iter([(0, 0, 0, tile)]), len(tile)) as key:
        if old:
            command = ReplacePicture(id=key, scene=old, picture=key, width=chance.choice([400, 1_100]), height=600)
        else:
            built = {"walls": [(400, 0, 400, 200)], "doors": [Door((400, 200, 400, 300))], "lights": [Light(9, 9, 300)]}
            command = ImportScene(
                id=key, name="Crypt", contents=ImportedScene("map", 800, 600, key, fog="sight", **built)
            )
        await night.room.execute(gm, command)


async def upload_a_portrait(night, chance, gm):
    key = await night.hub.files.add(night.room.id, picture(chance, "WEBP"))
    character = chance.choice(list(night.table.all(Character)) or ["nobody"])
    await night.room.execute(gm, SetPortrait(id=key, type="set_portrait", character=character, picture=key))


async def illustrate_a_page(night, chance, gm):
    if pages := list(night.table.all(Page).values()):
        page = chance.choice(pages)
        owner = night.table.seats[page.owner_id]
        added = await add_picture(night.hub, (night.room, owner), page.id, picture(chance, "WEBP"))
        text = f"{page.text}\n\n![A sketch]({added.source})"
        await night.send(owner, {"type": "edit_page", "page": page.id, "was": page.text, "text": text})


async def keep_secrets(night, chance, gm):
    players = [seat for seat in night.table.seats.values() if not seat.display and seat.id != gm.id]
    if len(players) >= 2:
        for secret in (others_whisper_and_roll, the_gm_builds_in_private):
            for seat, command in secret(chance, night.table, [gm, *players[:2]]):
                await night.send(seat, command)
        await night.send(players[0], {"type": "say", "text": "Between us", "to": players[1].id})


async def play(night, seed):
    """Stops now and then, since a later command may clear away what an earlier one made."""
    chance, gm = random.Random(seed), next(iter(night.table.seats.values()))
    # A random `set_portrait` names a picture that was never stored.
    for number, kind in enumerate(deck(chance, night.table.system.id, without=["set_portrait"]), 1):
        night.begin(f"s{number}", luck=seed)
        with suppress(Refusal):
            if sum(not seat.display for seat in night.table.seats.values()) < 3:
                await night.join(f"Player {number}")
        if chance.random() < 0.12:
            with suppress(Refusal):
                await chance.choice([upload_a_map, upload_a_portrait, illustrate_a_page, keep_secrets])(
                    night, chance, gm
                )
        command = Moves(chance, night.table, await night.rolls(gm) if kind in ABOUT_A_ROLL else ()).make(kind)
        with suppress(ValidationError):
            for seat in (chance.choice(list(night.table.seats.values())), gm):
                if isinstance(await night.send(seat, command), dict):
                    break
        if number % STEPS_BETWEEN_EXPORTS == 0:
            yield gm
    night.begin("s0")
    yield gm


async def whole_log(room, seat):
    return (await room.log(seat, None, 10_000))["entries"]


async def shown(player, table, seat):
    """All but the log that this seat can get."""
    view, store = table_view(table._replace(here=frozenset()), seat), player.hub.files
    pages = journal.pages_of(table, seat)
    scenes = [None, *table.all(Scene)] if seat.gm else [None]
    portraits = [table.all(Character)[character["id"]].portrait for character in view["characters"]]
    drawn = [*portraits, *(key for page in pages for key in page.pictures_in_text().values())]
    return {
        "view": view,
        "sheets": [view_for(table, seat, "sheet", character["id"]) for character in view["characters"]],
        # A picture's key is made from ids, which an import replaces.
        "pages": [journal.page_view(table, seat, page.id) | {"picture_keys": None} for page in pages],
        "maps": [OpenMap(scene=scene).items(table, seat) for scene in scenes],
        "pictures": [repr(key and await store.get(table.campaign.id, key)) for key in drawn],
        "tiles": [repr(await store.tile(table.campaign.id, s.picture, 0, 0, 0)) for s in table.all(Scene).values()],
    }


def without_ids(value):
    """Each id becomes a number, in order of first use, so that what refers to what is still compared."""
    numbers = {}
    return json.loads(_ID.sub(lambda found: f"id{numbers.setdefault(found[0], len(numbers))}", encode(value)))


def assert_same(before, after, where):
    """Says where they first differ, which pytest cannot in so large a value."""
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key in before:
            assert_same(before[key], after[key], f"{where}.{key}")
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            assert_same(*pair, f"{where}[{index}]")
    else:
        assert after == before, where


def exportable(table, gm):
    """The table, less what docs/backups.md says that an export leaves out."""
    kept = {
        Seat: {key: seat for key, seat in table.seats.items() if not seat.display},
        Page: {key: page for key, page in table.all(Page).items() if page.readable_by(gm)},
        Safety: {key: Safety(key, safety.boundaries) for key, safety in table.all(Safety).items()},
        SavedRoll: {key: saved for key, saved in table.all(SavedRoll).items() if saved.owner_id == gm.id},
        UndoStep: UndoHistory(),
        TurnRolls: {},
        SeatRequest: {},
        Playback: {},
    }
    return table._replace(records=table.records | kept, pause=None, pause_notes=())


async def assert_the_export_imports(night, gm):
    here = Player(night.hub, night.room.id, None, night.room, gm)
    there = await imported(night.hub, await exported(here))
    table, readable = exportable(night.table, gm), {entry["id"] for entry in await whole_log(night.room, gm)}
    for seat, arrived in zip(table.seats.values(), there.room.table.seats.values(), strict=True):
        before, after = await shown(here, table, seat), await shown(there, there.room.table, arrived)
        before["log"] = [entry for entry in await whole_log(night.room, seat) if entry["id"] in readable]
        after["log"] = await whole_log(there.room, arrived)
        for entry in before["log"]:
            if "can_amend" in entry:
                entry["can_amend"] = False
        before["view"]["seats"] = [s | {"awaited": seat.gm and s["id"] != gm.id} for s in before["view"]["seats"]]
        assert_same(without_ids(before), without_ids(after), seat.name)


async def assert_the_backup_is_restored(night, folder):
    here, url = Player(night.hub, night.room.id, None, night.room, None), f"sqlite:///{folder / 'restored.db'}"
    backup.back_up(engine_of(night.hub), MIGRATIONS, folder / "backup.zip", replace=False)
    with backup.unpacked(folder / "backup.zip", MIGRATIONS, folder) as unpacked:
        backup.restore(unpacked, engine := open_engine(url), MIGRATIONS, FEATURES, replace=False)
    assert rows_in(engine) == rows_in(engine_of(night.hub))
    engine.dispose()
    async with running_hub(url) as hub:
        there = Player(hub, night.room.id, None, await hub.room(night.room.id), None)
        for seat in night.table.seats.values():
            assert_same(await shown(here, night.table, seat), await shown(there, there.room.table, seat), seat.name)
            assert await whole_log(there.room, seat) == await whole_log(night.room, seat)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", GAMES)
def test_an_export_and_a_backup_show_each_seat_what_it_saw(tmp_path, system, seed):
    async def check():
        async with evening(tmp_path, system) as night:
            async for gm in play(night, seed):
                await assert_the_export_imports(night, gm)
            await assert_the_backup_is_restored(night, tmp_path)

    asyncio.run(check())
