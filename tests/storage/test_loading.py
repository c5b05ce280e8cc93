import pytest

from app.features.characters.model import Character
from tests.support.hubs import Player, engine_of, running_hub


@pytest.mark.parametrize(("system", "stats"), [("fast", "powers"), ("percentile", "skills")])
async def test_what_is_loaded_is_what_was_in_memory_after_every_command(database_url, system, stats):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub, system)
        ann, bob = await gm.guest("Änn 🎲"), await gm.guest("Bob")
        hero = await ann.add("Hero", example=next(iter(hub.systems[system].examples)))
        guard, spy = await gm.add("Guard"), await gm.add("Spy", hidden=True)
        meter = gm.room.table.all(Character)[hero].sheet.meters()[0].id
        script = [
            ("edit_character", {"character": hero, "field": stats, "key": "Zither", "value": 3}),
            ("edit_character", {"character": hero, "field": stats, "key": "Axe", "value": 2}),
            ("adjust_meter", {"character": hero, "meter": meter, "by": -3}),
            ("lend_character", {"character": hero, "seat": bob.seat.id}),
            ("start_encounter", {"characters": [hero, guard, spy]}),
            ("set_exposure", {"character": spy, "exposure": "shown"}),
            ("move_combatant", {"character": spy, "before": guard}),
            ("check", {"character": guard, "stat": "Combat"}),
            ("say", {"text": "/w Bob psst"}),
            ("set_gm", {"seat": bob.seat.id, "gm": True}),
            ("remove_seat", {"seat": ann.seat.id}),
            ("remove_seat", {"seat": bob.seat.id}),
            ("delete_character", {"character": spy}),
            ("x_card", {}),
            ("resume", {}),
            ("end_encounter", {}),
            ("reset_invite", {}),
            ("set_joining", {"open": False}),
        ]
        if system == "percentile":
            script.append(("set_house_rule", {"rule": "opener", "option": "picked"}))
        for kind, fields in script:
            await gm.do(kind, **fields)
            # As text, so that the order of seats, characters and stats counts too.
            assert repr(await gm.stored()) == repr(gm.room.table._replace(here=frozenset())), kind


async def test_the_stored_log_is_the_log_that_was_pushed(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann, guard = await gm.guest("Ann"), await gm.add("Guard")
        async with ann.screen() as screen:
            await gm.do("start_encounter", characters=[guard, await ann.add("Robin")])
            await gm.do("check", character=guard, stat="Combat")
            await gm.do("say", text="/w Ann psst")
            await ann.do("roll", expression="4d6kh3 # Strength", visibility="gm")
            await ann.do("roll", expression="d6", visibility="blind")
            pushed = [entry for frame in await screen.news() for entry in frame.get("entries", [])]
    async with running_hub(database_url) as hub:
        ann = await ann.at(hub)
        assert (await ann.room.log(ann.seat, None, 5))["entries"] == pushed[::-1]


async def test_sqlite_is_set_up_to_lose_nothing(tmp_path):
    expected = {"journal_mode": "wal", "synchronous": 2, "foreign_keys": 1}
    async with running_hub(f"sqlite:///{tmp_path / 'storytable.db'}") as hub:
        with engine_of(hub).connect() as first, engine_of(hub).connect() as second:
            for connection in (first, second):
                assert {name: connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in expected} == expected
