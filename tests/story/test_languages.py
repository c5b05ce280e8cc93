"""The log, the recap and the search in each reader's language."""

import re

import pytest

from app.features.rolls.model import RollRequest
from app.features.story import schema
from app.features.story.routes.markdown import transcript
from app.features.story.search import Search
from app.i18n import ENGLISH, LANGUAGES, translated
from app.systems import SYSTEMS
from tests.story.reading import hits, recap_for, story_of, thrown
from tests.support.hubs import Player, running_hub
from tests.support.pseudo_language import PSEUDO
from tests.support.sitting import Sitting

SPANISH = LANGUAGES["es"]


async def found(language, player, typed):
    """The results' texts, with each match in brackets."""
    language.use()
    search, entries = Search.parse(typed), await hits(player, typed)
    marked = [search.highlighted(translated(entry["text"])) for entry in entries]
    ENGLISH.use()
    return ["".join(f"[{piece}]" if hit else piece for piece, hit in pieces) for pieces in marked]


async def rows(hub):
    return await hub.store.database.rows(schema.log_index.select())


async def test_a_reader_finds_the_words_that_she_sees(database_url):
    async with running_hub(database_url, dice=lambda sides: 1) as hub:
        gm = await Player.founding(hub)
        ann, bob = await gm.guest("Ann"), await gm.guest("Bob")
        await ann.do("roll", expression="d20>=d4+5 Climb", visibility="gm")
        await ann.do("say", text="What a failure")

        assert len(await found(ENGLISH, ann, "failure")) == 2
        assert await found(ENGLISH, ann, "fallo") == []
        assert not any("fallo" in row["words"] for row in await rows(hub))

        assert await found(SPANISH, bob, "«ann se unio»") == ["[Ann] [se] [unió] a la mesa."]
        [roll] = await found(SPANISH, ann, "fallo")
        assert roll == "Climb: 1d20 (1) contra 1d4 (1) + 5 = 1, necesita 6 o más, [Fallo]"
        assert await found(SPANISH, bob, "fallo") == []
        assert await found(SPANISH, ann, "failure") == ["What a [failure]"]
        assert await thrown(ann) == {("Ann", "d20"): 1, ("Ann", "d4"): 1}


async def test_the_index_does_not_show_who_searched(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        ann, bob = await gm.guest("Ann"), await gm.guest("Bob")
        await ann.do("say", text="/w gm psst")
        await bob.do("say", text="/w gm psst")
        await found(SPANISH, ann, "psst")
        scopes = {row["scope"] for row in await rows(hub)}
        english = {scope for scope in scopes if not scope.startswith("es ")}
        assert scopes - english == {f"es {scope}" for scope in english}


@pytest.mark.parametrize("kind", ["say", "begin_night"])
async def test_a_new_catalogue_is_indexed_anew_and_deleted_words_leave_both(database_url, monkeypatch, kind):
    monkeypatch.setattr(schema, "BATCH_SIZE", 2)
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        for name in ("Ann", "Bob", "Cy"):
            await gm.guest(name)
        await gm.do(kind, **{"text" if kind == "say" else "title": "Zanzibar"})
        await gm.do("say", text="Timbuktu")
        assert len(await found(SPANISH, gm, "unió")) == 3

        monkeypatch.setattr(SPANISH, "catalogue", PSEUDO.catalogue)
        first_batch = (gm.campaign_id, SPANISH, gm.room.table.last_position)
        assert await hub.store.database.write(lambda connection: schema.index_more(connection, *first_batch))
        await gm.do("delete_entry", entry=(await hits(gm, "zanzibar"))[0]["id"])
        assert "zanzibar" not in str(await rows(hub))
        assert [len(await found(SPANISH, gm, typed)) for typed in ("unió", "þĵ", "ƀļé", "timbuktu")] == [0, 0, 3, 1]


async def test_the_download_and_a_stored_request_are_translated(database_url):
    async with running_hub(database_url, dice=lambda sides: 1) as hub:
        gm = await Player.founding(hub, "percentile")
        ann = await gm.guest("Ann")
        robin = await ann.add("Robin")
        await ann.do("edit_character", character=await ann.add("Oda"), field="skills", key="Dowsing", value=40)
        await gm.do("begin_night")
        await ann.do("say", text="/w gm I try [[d6>=4]]")
        await gm.do("ask_for_roll", characters=[robin], stat="Dowsing", reason="Water!")
        [request] = (await gm.stored()).all(RollRequest).values()
        assert SPANISH.words(request.why) == "En lugar de Dowsing. Water!"

        SPANISH.use()
        markdown = "".join([piece async for piece in transcript(await story_of(gm), 0, "UTC")])
        ENGLISH.use()
        for words in ("Ann se unió a la mesa.", "## Sesión 1", "susurra para el DJ", "Fallo", "I try"):
            assert words in markdown


def test_a_recap_is_translated_before_it_is_cut():
    game = Sitting(SYSTEMS["fast"], dice=lambda sides: 1)
    game.do("Ann", "roll", expression="d20>=5 Climb")
    game.do("Ann", "say", text="I jump [[d6>=4]] " + "and fall " * 40)
    roll, quote = (each["text"] for each in SPANISH.run(recap_for, game, "Ann")["moments"])
    assert roll == "Ann, Climb: Fallo."
    assert re.search("I jump 1 Fallo and fall .*…", SPANISH.words(quote))


def test_a_hidden_speaker_reads_as_a_typed_someone_does():
    game = Sitting(SYSTEMS["fast"])
    game.add("Gwen", "Lurker", hidden=True)
    game.do("Gwen", "say", text="Boo", character="Lurker")
    game.do("Gwen", "say", text="/as Someone Boo")
    assert [SPANISH.words(entry["character"]) for entry in game.log("Ann")[:2]] == ["Alguien"] * 2
