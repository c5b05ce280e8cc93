"""The ready tables of `serve --demo`."""

import asyncio
import random
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from app.demo import ADVENTURES, create_demo_tables
from app.demo.building import Builder
from app.engine.views.table import table_view
from app.features.characters.model import Character
from app.features.journal.links import resolve
from app.features.journal.markdown import BRACKETED
from app.features.journal.model import Page
from app.features.journal.views import pages_of
from app.features.loot.model import Container
from app.features.maps.model import Scene, Token
from app.features.random_tables.finding import tables_in
from app.rules import Refusal
from app.server import open_hub, real_world
from app.settings import Settings
from app.storage.campaigns import Campaigns
from tests.support.games import FIXED_GAMES
from tests.support.sitting import COMMAND


@asynccontextmanager
async def started(folder, **more):
    settings = Settings(**{"data_dir": folder, "host_key": "key", "commands_per_second": 0} | more)
    chance = random.Random(1)
    hub = open_hub(settings, replace(real_world(settings), dice=lambda sides: chance.randint(1, sides)))
    async with hub.running():
        yield hub, settings


def token(path):
    return path.rpartition("/")[2]


async def is_ready_to_play(hub, demo):
    room = await hub.invited(token(demo.join_path))
    _, gm = await hub.seat(room.table.campaign.id, token(demo.gm_path))
    assert list(room.table.seats.values()) == [gm]
    _, ann = await hub.seat(room.table.campaign.id, await room.join(token(demo.join_path), "Ann"))

    view = table_view(room.table, ann)
    hero = view["encounter"]["active"]
    for fields in ({"type": "take_character", "character": hero}, {"type": "next_turn", "ending": hero}):
        await room.execute(ann, COMMAND.validate_python({"id": fields["type"], **fields}))
    # Three heroes and the four foes of the first fight. Those behind the walls are not met yet.
    assert len(view["characters"]) == len(view["encounter"]["order"]) == 7
    assert len(room.table.all(Character)) == len(room.table.all(Token)) == 9
    assert room.table.all(Scene)[view["showing"]["id"]].fog == "sight"
    assert len(pages_of(room.table, ann)) == 2

    played, present, *_ = table_view(room.table, gm)["outline"]
    assert (played["done"], present["done"], present["scene"]["id"]) == (True, False, view["showing"]["id"])
    (picture,) = room.table.all(Page)[present["pages"][-1]["id"]].pictures_in_text().values()
    assert (await hub.files.get(room.table.campaign.id, picture)).startswith(b"RIFF")

    assert [heard["kind"] for heard in view["hearing"]] == ["ambience"]
    assert [bool(container.prop) for container in room.table.all(Container).values()] == [False, True]
    texts = [page.text for page in room.table.all(Page).values()]
    assert not [table.problems for text in texts for table in tables_in(text) if table.problems]
    assert not [name for text in texts for name in BRACKETED.findall(text) if not resolve(room.table, gm, name)]


@pytest.mark.unmigrated
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_processes_that_start_together_or_again_make_one_ready_table_for_each_game(tmp_path, database_url):
    async with started(tmp_path, database_url=database_url) as one, started(tmp_path, database_url=database_url) as two:
        demos, others = await asyncio.gather(create_demo_tables(*one), create_demo_tables(*two))
        assert demos == others
        assert [demo.game for demo in demos] == [system.name for system in FIXED_GAMES.values()]

    async with started(tmp_path, database_url=database_url) as (hub, settings):
        assert await create_demo_tables(hub, settings) == demos
        for demo in demos:
            await is_ready_to_play(hub, demo)
        rekeyed = await create_demo_tables(hub, settings.model_copy(update={"host_key": "another"}))
        assert {demo.gm_path for demo in rekeyed} == {"/host/another"}
        assert len(await hub.gm_seats()) == len(ADVENTURES)


async def test_a_demo_that_a_limit_stops_leaves_nothing_behind(tmp_path):
    async with started(tmp_path, max_picture_side=100) as (hub, settings):
        with pytest.raises(Refusal, match=r"demo cannot be made.*100 px"):
            await create_demo_tables(hub, settings)
        assert await hub.gm_seats() == []


async def test_what_a_kill_left_half_built_or_half_deleted_is_made_again(tmp_path, monkeypatch):
    async def killed(*_):
        raise InterruptedError

    async def nothing(*_):
        pass

    async with started(tmp_path) as (hub, settings):
        with monkeypatch.context() as patch:
            patch.setattr(Builder, "_add_map", killed)
            patch.setattr("app.demo._clear", nothing)
            with pytest.raises(InterruptedError):
                await create_demo_tables(hub, settings)
        _, second = await hub.gm_seats()
        await Campaigns(hub.store.database).hide(second.campaign_id)
    async with started(tmp_path) as (hub, settings):
        for demo in await create_demo_tables(hub, settings):
            await is_ready_to_play(hub, demo)
