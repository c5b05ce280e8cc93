"""Searching the log, on both databases."""

import random
from collections import Counter

import pytest

from app.features.story import schema
from app.features.story.dice import throws
from app.features.story.search import Search, scopes_of
from app.rules import Refusal
from tests.story.reading import hits, story_of, texts, thrown
from tests.support.hubs import Player, engine_of, running_hub

SAID = {
    "Éowyn draws her SWORD": ["eowyn", "ÉOWYN", "e\u0301owyn sword", "wor", '"her sword"', "“draws  her”"],
    "Die Straße nach Łódź": ["STRASSE", "lodz"],
    "ΟΔΥΣΣΕΎΣ в Москве": ["οδυσσευς", "МОСКВ"],
    "İstanbul’s gate": ["istanbul's"],
    "ドラゴンが城を守る": ["城", "を守", "ﾄﾞﾗｺﾞﾝ"],
    "มังกรเฝ้าปราสาท": ["เฝ้า"],
    "שָׁלוֹם 🎲": ["שלום", "🎲"],
    "100% under_score back\\slash": ["%", "_", "\\"],
}
ABSENT = ['"sword her"', "eowyn lodz", "トラ", "u%e", "chat", "\x01chat", "x"]


async def test_case_accents_and_scripts(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        for text in SAID:
            await gm.do("say", text=text)
        for text, searches in SAID.items():
            for typed in searches:
                assert await texts(gm, typed) == [text], typed
        for typed in ABSENT:
            assert await texts(gm, typed) == [], typed
        assert len(await texts(gm, "gwen \0")) == len(SAID)


async def test_nothing_is_found_by_what_its_finder_cannot_read(database_url):
    async with running_hub(database_url, dice=lambda sides: sides - 1) as hub:
        gm = await Player.founding(hub)
        ann, bob, cy = [await gm.guest(name) for name in ("Ann", "Bob", "Cy")]
        ogre = await gm.add("Ogre")
        await gm.do("edit_character", character=ogre, field="aptitudes", key="Strength", value=77)
        await gm.do("set_exposure", character=ogre, exposure="shown")
        await gm.do("check", character=ogre, stat="Strength")
        await gm.do("check", character=await gm.add("Lurker", hidden=True), stat="Cunning")
        await ann.do("say", text="/w Bob mutiny")
        await ann.do("say", text="/w gm confession")
        await ann.do("roll", expression="d20 eavesdrop", visibility="blind")
        await ann.do("roll", expression="d12 pickpocket", visibility="gm")

        async def finders(typed, **filters):
            return [each.seat.name for each in (gm, ann, bob, cy) if await hits(each, typed, **filters)]

        assert await finders("ogre strength") == ["Gwen", "Ann", "Bob", "Cy"]
        for secret in ("77", "87", "2d6", "lurker", "eavesdrop", "19"):
            assert await finders(secret) == ["Gwen"], secret
        assert await finders("mutiny") == ["Ann", "Bob"]
        assert await finders("confession") == await finders("pickpocket") == ["Gwen", "Ann"]
        assert await finders('"a blind roll"') == ["Ann"]
        assert await finders("", who=ann.seat.id, kind="roll") == ["Gwen", "Ann"]
        assert await thrown(gm) == {("Gwen", "2d6"): 2, ("Ann", "d20"): 1, ("Ann", "d12"): 1}
        assert (await thrown(ann), await thrown(bob)) == ({("Ann", "d12"): 1}, {})

        await gm.do("reveal_roll", entry=(await hits(gm, "eavesdrop"))[0]["id"])
        assert await finders("eavesdrop") == ["Gwen", "Ann", "Bob", "Cy"]
        assert (await thrown(gm))["Ann", "d20"] == (await thrown(bob))["Ann", "d20"] == 1
        await gm.do("set_gm", seat=cy.seat.id, gm=True)
        assert (await finders("77"), await finders("mutiny")) == (["Gwen", "Cy"], ["Ann", "Bob"])
        await gm.do("set_gm", seat=cy.seat.id, gm=False)
        assert await finders("77") == ["Gwen"]


async def test_the_index_agrees_with_reading_the_whole_log(database_url, monkeypatch):
    monkeypatch.setattr(schema, "BATCH_SIZE", 7)
    monkeypatch.setattr(schema, "FIRST_WINDOW", 3)
    chance, words = random.Random(1), ["bell", "ghost", "tide", "鐘"]
    async with running_hub(database_url, dice=lambda sides: chance.randint(1, sides)) as hub:
        gm = await Player.founding(hub)
        seats = [gm, await gm.guest("Ann"), await gm.guest("Bob")]
        for step in range(120):
            seat, text = chance.choice(seats), " ".join(chance.sample(words, 2))
            await seat.do("say", text=chance.choice(["", "/w gm ", "/w Bob ", "/r 2d6 ", "/blindroll d8 "]) + text)
            if step % 10 == 9:
                entry = chance.choice([e for e in await hits(gm) if e["visibility"] != "private"])
                await gm.do("reveal_roll" if entry.get("can_reveal") else "delete_entry", entry=entry["id"])
        for seat in seats:
            log = (await seat.room.log(seat.seat, None, 500))["entries"]
            assert [entry["id"] for entry in await hits(seat, limit=9)] == [entry["id"] for entry in log]
            for one, other in (chance.sample(words, 2) for _ in range(3)):
                expected = [e["text"] for e in log if one in e["text"] and other in e["text"]]
                assert await texts(seat, f"{one} {other}", limit=4) == expected != []
            rolls = [e for e in log if not (e.get("revealed") and e["visibility"] != "public")]
            with engine_of(hub).connect() as connection:
                tally = schema.count_dice(connection, seat.campaign_id, seat.seat, 0, seat.room.table.last_position)
            assert tally == Counter(throw for entry in rolls for throw in throws(entry))
            paged, before = [], ""
            while before is not None:
                page = await seat.room.log(seat.seat, before, 8)
                paged, before = paged + page["entries"], page["next"]
            assert paged == log


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_actions_leave_the_index_to_catch_up_when_the_story_is_read(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        for number in range(5):
            await gm.do("say", text=f"Line {number}")
        assert await hub.store.database.rows(schema.log_index.select()) == []
        around = await (await story_of(gm)).around((await hits(gm, "line 2"))[0]["id"])
        assert [entry["text"] for entry in around] == [f"Line {number}" for number in range(5)]


async def test_a_seats_own_rows_of_the_index_hold_only_what_it_may_read(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann, bob = await gm.guest("Ann"), await gm.guest("Bob")
        ogre = await gm.add("Ogre")
        await gm.do("set_exposure", character=ogre, exposure="shown")
        await gm.do("check", character=ogre, stat="Strength")
        await ann.do("say", text="/w Bob mutiny")
        await ann.do("roll", expression="d20 eavesdrop", visibility="blind")
        await story_of(gm)
        rows = await hub.store.database.rows(schema.log_index.select())
        for reader, expected in ((gm, ["2d6", "eavesdrop"]), (ann, ["mutiny"]), (bob, ["mutiny"])):
            words = " ".join(row["words"] for row in rows if row["scope"] in scopes_of(reader.seat))
            assert [word for word in ("2d6", "mutiny", "eavesdrop") if word in words] == expected


def test_what_was_searched_for_is_marked():
    pieces = Search.parse("eow 城 strasse").highlighted("Éowyn at\nStraße, 古い城だ")
    assert "".join(f"[{piece}]" if hit else piece for piece, hit in pieces) == "[Éow]yn at\n[Straße,] 古い[城]だ"


def test_a_long_result_is_cut_down_to_its_match():
    pieces = Search(("bell",)).highlighted("Tide after tide. " * 100 + "The bell! " + "Silence. " * 100)
    assert ("bell", True) in pieces
    assert len("".join(piece for piece, _ in pieces)) == 302


def test_too_many_words_are_refused():
    with pytest.raises(Refusal, match="at most 20 words"):
        Search.parse(" ".join(map(str, range(21))))
