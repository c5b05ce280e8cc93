"""Speaking as a character, under a name or as the narrator, and whispering to a character."""

from dataclasses import replace

import pytest

from app.engine.pause import tap_note
from app.features.chat.model import SpeakerPortrait
from app.features.chat.views import listeners_view, speakers_view
from app.rules import Refusal
from tests.story.reading import recap_for
from tests.support.sitting import COMMAND


def heard(game, who="Cy"):
    entry = game.log(who)[0]
    return entry.get("style"), entry.get("character"), entry["text"]


def change(game, name, /, **fields):
    game.table = game.table.with_record(replace(game.character(name), **fields))


@pytest.mark.parametrize(
    ("who", "fields", "expected"),
    [
        ("Ann", {"text": "Hail", "character": "Robin"}, ("speech", "Robin", "Hail")),
        ("Ann", {"text": "/as robin Hail"}, ("speech", "Robin", "Hail")),
        ("Ann", {"text": "／ｍｅ　bows", "character": "Robin"}, ("emote", "Robin", "bows")),
        ("Ann", {"text": "/me bows"}, ("emote", None, "bows")),
        ("Ann", {"text": "/ooc tea?", "character": "gone"}, ("ooc", None, "tea?")),
        ("Ann", {"text": "!as if"}, (None, None, "!as if")),
        ("Gwen", {"text": "Ale?", "name": "Old Tom"}, ("speech", "Old Tom", "Ale?")),
        ("Gwen", {"text": "/as Innkeeper Ale?", "character": "Robin"}, ("speech", "Innkeeper", "Ale?")),
        ("Gwen", {"text": '/as "Old Tom" /me nods'}, ("emote", "Old Tom", "nods")),
        ("Gwen", {"text": "/as Old Tom: Ale?"}, ("speech", "Old Tom", "Ale?")),
        ("Gwen", {"text": "/as Tom I say: no"}, ("speech", "Tom", "I say: no")),
        ("Gwen", {"text": "/as Marian Hail"}, ("speech", "Marian", "Hail")),
        ("Gwen", {"text": "/as Erzähler Es dämmert"}, ("narration", None, "Es dämmert")),
        ("Gwen", {"text": "/as Narrator Night falls"}, ("narration", None, "Night falls")),
        ("Gwen", {"text": "Night falls", "narrator": True}, ("narration", None, "Night falls")),
    ],
)
def test_voices(fast, who, fields, expected):
    fast.do(who, "say", **fields)
    assert (heard(fast), fast.log("Cy")[0]["author"]) == (expected, who)


@pytest.mark.parametrize(
    "fields",
    [
        *({"text": text} for text in ("/as Marian Hi", "/as Tom Hi", "/as Robin", "/me", "/me /wisper Bob Hi")),
        *({"text": text} for text in ("/w Bob /w Cy Hi", "Hi\n/as Robin Hi", "/ooc /w Bobb Hi")),
        *({"text": "Hi"} | more for more in ({"character": "Marian"}, {"name": "Tom"}, {"narrator": True}, {"to": []})),
    ],
)
def test_what_a_player_cannot_say(fast, fields):
    with pytest.raises(Refusal):
        fast.do("Ann", "say", **fields)


@pytest.mark.parametrize(
    "text", ["/as Robin /w Bob psst", "/w Bob /as Robin psst", "/me /w Bob psst", "/ooc \\w Bob psst"]
)
def test_a_whisper_stays_one_in_any_voice(fast, text):
    fast.do("Ann", "say", text=text)
    assert fast.readers_of("psst") == ["Ann", "Bob"]


@pytest.mark.parametrize("start", ["", "/me ", "/ooc ", "/as Robin ", '/as "Old Tom" ', "/as Robin /me ", "／ｍｅ　"])
def test_the_x_card_works_in_every_voice(fast, start):
    said = COMMAND.validate_python({"id": "1", "type": "say", "text": f"{start}/x spiders", "character": "gone"})
    assert tap_note(fast.table, said) == "spiders"


@pytest.mark.parametrize("fields", [{"text": "Run", "character": "Assassin"}, {"text": "/as assassin Run"}])
def test_a_hidden_speaker_cannot_be_told_from_a_made_up_one(fast, fields):
    change(fast, "Assassin", portrait="file")
    fast.do("Gwen", "say", text="/as Someone Run")
    fast.do("Gwen", "say", **fields)
    hidden, made_up = ({**entry, "id": "", "at": 0} for entry in fast.log("Ann")[:2])
    assert hidden == made_up
    assert fast.readers_of("Assassin") == ["Gwen"]
    assert "Assassin" not in str(recap_for(fast, "Ann"))
    assert fast.log("Gwen")[0]["unnamed"]


@pytest.mark.parametrize("text", ["Halt", "/w Ann, Bob Halt"])
def test_only_those_who_had_met_the_speaker_get_its_name(fast, text):
    change(fast, "Sheriff", met_by=(fast.ids["Ann"],))
    fast.do("Gwen", "say", text=text, character="Sheriff")
    fast.do("Gwen", "set_exposure", character="Sheriff", exposure="shown")
    names = [entry["character"] for who in ("Ann", "Bob") for entry in fast.log(who) if entry["text"] == "Halt"]
    assert names == ["Sheriff", "Someone"]


def test_a_message_outlasts_its_character(fast):
    change(fast, "Robin", portrait="file")
    for text in ("Hail", "Farewell"):
        fast.do("Ann", "say", text=text, character="Robin")
    said = fast.log("Cy")[0]
    fast.do("Gwen", "delete_character", character="Robin")
    assert said in fast.log("Cy")
    assert [(kept.id, kept.file) for kept in fast.table.all(SpeakerPortrait).values()] == [(said["portrait"], "file")]


def test_the_oldest_portrait_makes_room(fast, monkeypatch):
    monkeypatch.setattr("app.features.chat.speakers.MAX_PORTRAITS", 2)
    for file in "abc":
        change(fast, "Robin", portrait=file)
        fast.do("Ann", "say", text="Hail", character="Robin")
    assert [kept.file for kept in fast.table.all(SpeakerPortrait).values()] == ["b", "c"]


def test_the_recap_tells_each_voice_its_own_way(fast):
    for text in ("/as Tom Ale?", "/as Tom /me nods", "/as narrator Dusk.", "/ooc pizza"):
        fast.do("Gwen", "say", text=text)
    assert [moment["text"] for moment in recap_for(fast, "Cy")["moments"]] == ["Tom: “Ale?”", "Tom nods", "Dusk."]


@pytest.mark.parametrize(
    ("names", "readers"),
    [
        ("Marian", ["Bob", "Cy"]),
        ("robin, Marian", ["Ann", "Bob", "Cy"]),
        ("Ann, Marian", ["Ann", "Bob", "Cy"]),
        ("Little John", ["Bob", "Cy"]),
        ("Little", ["Bob", "Cy"]),
        ("Guard", ["Gwen", "Cy"]),
    ],
)
def test_a_whisper_to_a_character_reaches_whoever_plays_it(fast, names, readers):
    fast.add("Bob", "Little John")
    change(fast, "Guard", exposure="shown")
    fast.do("Cy", "say", text=f"/w {names} psst")
    assert fast.readers_of("psst") == readers


def test_a_page_asks_if_a_character_after_a_person_may_begin_the_message(fast):
    with pytest.raises(Refusal, match="Is this for Marian too"):
        fast.do("Cy", "say", text="/w Ann, Marian is lying", confirm=False)
    fast.do("Cy", "say", text='/w Ann, "Marian" psst', confirm=False)
    assert fast.readers_of("psst") == ["Ann", "Bob", "Cy"]


def test_a_person_comes_before_a_character_of_the_same_name_and_a_longer_one_needs_quotes(fast):
    fast.join("Marian")
    fast.do("Ann", "say", text="/w Marian psst")
    assert fast.readers_of("psst") == ["Ann", "Marian"]
    fast.add("Bob", "Cy Young")
    with pytest.raises(Refusal, match="quotes"):
        fast.do("Ann", "say", text="/w Cy Young psst")


@pytest.mark.parametrize("line", ["/w {} psst", "/as {} psst"])
def test_a_hidden_name_is_refused_like_an_unknown_one(fast, line):
    refusals = set()
    for name in ("Assassin", "Sheriff", "Nobody"):
        with pytest.raises(Refusal) as refusal:
            fast.do("Ann", "say", text=line.format(name))
        refusals.add((refusal.type, str(refusal.value)))
    assert len(refusals) == 1


def test_a_list_of_seats_is_whispered_to(fast):
    fast.do("Ann", "say", text="psst", to=["Cy", "gm", "Cy"])
    assert (fast.readers_of("psst"), fast.log("Cy")[0]["to"]) == (["Gwen", "Ann", "Cy"], "Cy, the GM")


def test_the_look_ups_name_only_what_the_seat_knows(fast):
    def speakers(who, *asked):
        return [each["name"] for each in speakers_view(fast.table, fast.seat(who), *asked)["speakers"]]

    assert (speakers("Ann"), speakers("Ann", "", fast.ids["Assassin"])) == (["Robin"], [])
    assert speakers("Gwen", "s") == ["Sheriff", "Assassin"]
    listeners = listeners_view(fast.table, fast.seat("Ann"))["listeners"]
    assert [each["name"] for each in listeners] == ["gm", "Gwen", "Bob", "Cy", "Marian"]
