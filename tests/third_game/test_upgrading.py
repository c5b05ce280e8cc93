"""A campaign outlives its game's absence, a failing upgrade and a new version of its sheets."""

import asyncio
import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from lxml import html
from websockets.exceptions import ConnectionClosed

from app.storage import Unplayable
from tests.support.clients import Client, Site, answer, bearer, refusal
from tests.support.server import HOST_KEY
from tests.third_game.packages import variant
from tests.third_game.seats import Seat, found

VERSION_1 = """
SERVED = Event("tea.served", "{guest} is served.")

class OldGuest(Sheet):
    version = 1
    passing = ("served",)
    host: bool = False
    served: bool = False
    stats, chance = Guest.stats, Guest.chance

class OldPour(Pour):
    def play(self, moment):
        for guest in map(moment.known, self.targets):
            guest.change(served=True)
            moment.say(SERVED(guest=guest.name))

del Manners.fight_ends
TEA = replace(TEA, sheet=OldGuest, moves=(OldPour,))
"""
HOST = bearer(HOST_KEY)


def rows(tmp_path, query=None):
    with closing(sqlite3.connect(tmp_path / "data/storytable.db")) as database, database:
        return database.execute(query).fetchall() if query else list(database.iterdump())


async def cups(seat, character):
    return (await seat.json(f"/characters/{character}"))["sheet"]["cups"]


async def saved_encounter(gm):
    return (await gm.json("/desk"))["saved"][0]["id"]


async def test_what_was_stored_at_version_1_plays_at_version_2(serving, tea, tmp_path):
    async with serving(variant(tmp_path / "old", VERSION_1)) as http:
        gm, ann = await found(http)
        alice, hatter, hare = await ann.add("Alice"), await gm.add("Hatter"), await gm.add("Hare")
        await gm.do("tea_pour", character=hatter, targets=[hatter, hare])
        await gm.do("save_encounter", name="Party", characters=[hatter])
        saved = await saved_encounter(gm)
        await gm.do("start_encounter", saved=saved)
        await gm.do("end_encounter")
        await ann.do("check", character=alice, stat="Small talk")
        roll = (await gm.json("/log"))["entries"][0]["id"]
        await gm.do("delete_character", character=hatter)
        await gm.do("tea_pour", character=hare, targets=[alice])
        await gm.do("delete_character", character=hare)
        export = (await gm.get("/export")).content
        file = (await gm.get(f"/characters/{alice}/export")).content

    async with serving(tea) as http:
        gm, ann = replace(gm, http=http), replace(ann, http=http)
        assert await cups(ann, alice) == 1
        assert "Alice is served." in (await ann.page()).get_element_by_id("log").text_content()

        await gm.do("undo")
        assert await cups(gm, hare) == 1
        assert "another version of Tea Party" in refusal(await gm.attempt("undo"), 409)
        assert "another version of Tea Party" in refusal(await gm.attempt("amend_roll", entry=roll), 409)
        assert rows(tmp_path, f"select sheet_version from characters where id = '{alice}'") == [(1,)]

        await gm.do("tea_pour", character=hare, targets=[alice])
        assert rows(tmp_path, f"select sheet_version from characters where id = '{alice}'") == [(2,)]
        await gm.do("undo")
        assert await cups(ann, alice) == 1
        await ann.do("check", character=alice, stat="Small talk")
        await gm.do("amend_roll", entry=(await gm.json("/log"))["entries"][0]["id"])

        await gm.do("start_encounter", saved=saved)
        assert await cups(gm, hatter) == 1

        path = f"/api/campaigns/{gm.campaign_id}/characters/import"
        arrived = answer(await http.post(path, files={"file": ("alice.json", file)}, headers=bearer(gm.token)), 201)
        assert await cups(gm, arrived["character_id"]) == 1

        copy = Seat(http, **answer(await http.post("/api/campaigns/import", files={"file": export}, headers=HOST), 201))
        await copy.do("start_encounter", saved=await saved_encounter(copy))
        assert [await cups(copy, each["id"]) for each in (await copy.json())["characters"]] == [1, 1]
        assert "Alice is served." in str(await copy.json("/log"))


async def test_a_sheet_that_cannot_be_read_is_named_and_left_alone(serving, tmp_path, caplog):
    async with serving(variant(tmp_path / "site", "Guest.upgrade = lambda fields, version: 1 / 0")) as http:
        gm, ann = await found(http)
        await ann.add("Alice")
        http.hub.rooms.clear()
        for change, reason in {
            "sheet_version = 1": "Tea Party failed to upgrade a sheet from version 1 to 2.",
            "sheet_version = 3": "A sheet of Tea Party has version 3, and this server reads up to version 2.",
            """sheet_version = 2, sheet = '{"hat": 1}'""": "Tea Party cannot read one of its sheets.",
        }.items():
            rows(tmp_path, f"update characters set {change}")
            before = rows(tmp_path)
            assert reason in refusal(await gm.attempt("say", text="Hello"), 409)
            assert rows(tmp_path) == before
        assert "ZeroDivisionError" in caplog.text
        gone = await http.delete(f"/api/campaigns/{gm.campaign_id}?name=Wonderland", headers=HOST)
        assert (gone.status_code, rows(tmp_path, "select * from campaigns")) == (204, [])


async def test_catching_up_upgrades_an_older_sheet_and_refuses_only_the_table_with_a_newer(serving, tea, tmp_path):
    async with serving(tea) as http:
        hub, known = http.hub, []
        for version, sheet in ((1, '{"served": true}'), (3, "{}")):
            gm, ann = await found(http)
            alice = await ann.add("Alice")
            known.append(await hub.store.load(gm.campaign_id))
            touched = f'[["characters", "{alice}", null]]'
            rows(tmp_path, f"update characters set sheet_version = {version}, sheet = '{sheet}' where id = '{alice}'")
            rows(tmp_path, f"update campaigns set revision = revision + 1 where id = '{gm.campaign_id}'")
            values = f"'{gm.campaign_id}', {known[-1][1] + 1}, 0, '{touched}'"
            rows(tmp_path, f"insert into trail (campaign_id, revision, at, touched) values ({values})")
        older, newer = await asyncio.gather(*(hub.store.catch_up(*each) for each in known), return_exceptions=True)
        assert [change.after.sheet.cups for change in older.changes] == [1]
        assert isinstance(newer, Unplayable)
        await hub.maintain()
        assert list(hub.rooms) == [older.table.campaign.id]


async def test_a_campaign_waits_whole_while_its_game_is_away(serving, tea, tmp_path, monkeypatch):
    async with serving(tea) as http:
        gm, ann = await found(http)
        alice = await ann.add("Alice")
        await ann.do("tea_pour", character=alice, targets=[alice])
        await http.hub.files.add(gm.campaign_id, b"A picture")
        view, log = await ann.json(), await ann.json("/log")
    rows(tmp_path, "update pictures set unused_since = 1")
    before = rows(tmp_path)

    async with serving() as http:
        for work in (http.hub.maintain, http.hub.upkeep, http.hub.sweep):
            await work()
    assert rows(tmp_path) == before

    broken = variant(tmp_path / "broken", "raise SystemExit('No beans')", "coffee = storytable_tea:TEA", name="coffee")
    monkeypatch.setenv("PYTHONPATH", str(broken), prepend=os.pathsep)
    with Site(tmp_path, database_url=f"sqlite:///{tmp_path}/data/storytable.db") as site, site.browser() as browser:
        home = html.fromstring(browser.get("/", headers=HOST).text)
        for told in (site.output, home.get_element_by_id("game-notices").text_content()):
            assert "The game “coffee” from coffee 1.0 is broken. It raised “SystemExit: No beans”" in told
            assert "The game “tea” is not installed. 1 campaign is kept as it is" in told
        assert "Needs the game “tea”" in browser.get("/campaigns", headers=HOST).text
        browser.cookies.set(f"storytable_seat_{ann.campaign_id}", ann.token)
        assert "Needs the game “tea”" in (players := browser.get("/").text)
        assert "No beans" not in players

        away, why = Client(site, ann.campaign_id, ann.token), "Its game, “tea”, is missing"
        for path in (away.page, f"/join/{gm.invite}"):
            assert ((page := browser.get(path)).status_code, why in page.text) == (409, True)
        assert why in refusal(away.attempt("say", text="Hello"), 409)
        with away.socket() as socket:
            assert why in socket.first["detail"]
            with pytest.raises(ConnectionClosed, match="4409"):
                socket.receive()
        assert site.http.delete(f"{away.path}?name=Wonderland", headers=bearer(ann.token)).status_code == 409
        assert rows(tmp_path) == before
        site.found("fast").do("roll", expression="2d6")

    async with serving(tea) as http:
        ann = replace(ann, http=http)
        assert (await ann.json(), await ann.json("/log")) == (view, log)
