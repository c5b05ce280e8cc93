from contextlib import suppress

import pytest

from app.rules import Refusal


def test_everyone_hears_chat(fast):
    fast.do("Ann", "say", text="  Well met ")
    assert fast.readers_of("Well met") == ["Gwen", "Ann", "Bob", "Cy"]
    assert (fast.log("Cy")[0]["author"], fast.log("Cy")[0]["text"]) == ("Ann", "Well met")


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "psst", "to": "Bob"},
        {"text": "/w Bob psst"},
        {"text": " /WHISPER bob: psst"},
        {"text": '/w "Bob" psst'},
        {"text": "/w @Bob\npsst"},
    ],
)
def test_a_whisper_between_players_is_kept_even_from_the_gm(fast, fields):
    fast.do("Ann", "say", **fields)
    assert fast.readers_of("psst") == ["Ann", "Bob"]
    assert (fast.log("Bob")[0]["text"], fast.log("Bob")[0]["to"]) == ("psst", "Bob")


def test_a_whisper_to_the_gm_reaches_every_gm_of_the_day(fast):
    fast.do("Gwen", "set_gm", seat="Cy", gm=True)
    fast.do("Ann", "say", text="/w gm psst")
    assert fast.readers_of("psst") == ["Gwen", "Ann", "Cy"]
    fast.do("Gwen", "set_gm", seat="Cy", gm=False)
    assert fast.readers_of("psst") == ["Gwen", "Ann"]


def test_a_whisper_that_could_be_for_either_of_two_asks_for_quotes(fast):
    fast.join("Bob Lee")
    with pytest.raises(Refusal, match="quotes"):
        fast.do("Ann", "say", text="/w Bob Lee psst")
    fast.do("Ann", "say", text='/w "Bob Lee" psst')
    assert fast.readers_of("psst") == ["Ann", "Bob Lee"]


@pytest.mark.parametrize("name", ["gm", "GM", "gm I"])
def test_no_choice_of_name_catches_whispers_to_the_gm(fast, name):
    fast.join(name)
    with suppress(Refusal):
        fast.do("Ann", "say", text="/w gm I pocket the gem")
    assert name not in fast.readers_of("pocket")


def test_a_newcomer_with_an_old_name_reads_no_old_whispers(fast):
    fast.do("Ann", "say", text="/w Cy psst")
    fast.do("Gwen", "remove_seat", seat="Cy")
    fast.join("Cy")
    assert fast.readers_of("psst") == ["Ann"]


@pytest.mark.parametrize(
    "text", ["/w Bobb psst", "/wisper Bob psst", "/wBob psst", '/w"Bob" psst', "/w@Bob psst", "/w: Bob psst"]
)
def test_a_mistyped_whisper_never_reaches_the_table(fast, text):
    with suppress(Refusal):
        fast.do("Ann", "say", text=text)
    assert "Cy" not in fast.readers_of("psst")


@pytest.mark.parametrize(
    "fields", [{"text": " \n"}, {"text": "/w Bob"}, {"text": "hi", "to": "nobody"}, {"text": "/w Bob /r d6"}]
)
def test_what_cannot_be_said_is_refused(fast, fields):
    with pytest.raises(Refusal):
        fast.do("Ann", "say", **fields)


def test_a_first_name_is_enough_when_only_one_person_has_it(fast):
    fast.join("Dee Vane")
    fast.do("Ann", "say", text="/w dee psst")
    assert fast.readers_of("psst") == ["Ann", "Dee Vane"]


@pytest.mark.parametrize(
    "opening",
    [
        "／w Bob",
        "／ｗ　Ｂｏｂ　",
        "\\w Bob",
        "＼ｗ Bob",
        "・ｗ Bob",
        "、w Bob",
        "/ w Bob",
        "/  w Bob",
        "//w Bob",
        "!w Bob",
        "\u200f/w Bob",
    ],
)
def test_a_whisper_works_from_any_keyboard(fast, opening):
    fast.do("Ann", "say", text=f"{opening} psst, Ｂ!")
    assert fast.readers_of("psst") == ["Ann", "Bob"]
    assert fast.log("Bob")[0]["text"] == "psst, Ｂ!"


def test_a_hidden_roll_typed_with_a_backslash_is_hidden(fast):
    fast.do("Ann", "say", text="\\gmroll d20 psst", dice=[7])
    assert fast.readers_of("psst") == ["Gwen", "Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "/ wisper Bob psst",
        "・ｗｈ Bob psst",
        "!wisper Bob psst",
        "/ц Bob psst",
        "／ささやき psst",
        "\\tell Bob psst",
        "／msg Bob psst",
        "/2d6 psst",
        "Hello\n/w Bob psst",
    ],
)
def test_a_try_at_a_command_is_refused_and_not_posted(fast, text):
    with pytest.raises(Refusal, match="command"):
        fast.do("Ann", "say", text=text)


@pytest.mark.parametrize(
    "text",
    [
        *("¯\\_(ツ)_/¯", "\\o/", "\\m/ yes", "/o\\", "＼(^o^)／", ":/", "// back in five", "// x marks the spot"),
        *("w/ Bob", "Type /w Bob to whisper", "・HP回復", "・りんご\n・みかん", "!!! run", "!wow", "¥500", "...what"),
    ],
)
def test_ordinary_talk_with_slashes_is_posted(fast, text):
    fast.do("Ann", "say", text=text)
    assert fast.log("Cy")[0]["text"] == text


@pytest.mark.parametrize("names", ["Bob, Cy", "bob,Cy:", '"Bob", @Cy,', "Bob、Cy", "Bob， Cy"])
def test_a_whisper_to_several_is_one_message_for_each_of_them(fast, names):
    fast.join("Dee")
    fast.do("Ann", "say", text=f"/w {names} you hear it")
    assert fast.readers_of("you hear it") == ["Ann", "Bob", "Cy"]
    for name in ("Ann", "Bob", "Cy"):
        whispers = [entry for entry in fast.log(name) if entry["kind"] == "whisper"]
        assert [(entry["text"], entry["to"]) for entry in whispers] == [("you hear it", "Bob, Cy")]


def test_the_gm_can_be_one_of_several_listeners_and_then_can_delete_the_whisper(fast):
    for names in ("gm, Bob", "Bob, Gwen"):
        fast.do("Ann", "say", text=f"/w {names} psst", confirm=True)
        assert fast.readers_of("psst") == ["Gwen", "Ann", "Bob"]
        fast.do("Gwen", "delete_entry", entry=fast.log("Gwen")[0]["id"])
        assert fast.readers_of("psst") == []


@pytest.mark.parametrize("typed", ["Bob, will you come", "bob, will you come", "gm, Will is lying"])
def test_a_name_after_a_comma_that_may_begin_the_message_is_asked_about(fast, typed):
    fast.join("Will")
    with pytest.raises(Refusal, match="Is this for Will too") as refusal:
        fast.do("Ann", "say", text=f"/w {typed}")
    assert refusal.value.remedy == "confirm"


@pytest.mark.parametrize(
    ("typed", "heard"), [("Bob, run", "run"), ("Bob: Cy lies", "Cy lies"), ("Bob Cy, no", "Cy, no")]
)
def test_only_a_name_after_a_comma_adds_a_listener(fast, typed, heard):
    fast.do("Ann", "say", text=f"/w {typed}")
    assert fast.readers_of(heard) == ["Ann", "Bob"]
    assert fast.log("Bob")[0]["text"] == heard


def test_another_languages_word_for_the_gm_gives_way_to_a_name(fast):
    fast.do("Ann", "say", text="/w dj psst")
    fast.join("DJ")
    fast.do("Ann", "say", text="/w dj psst")
    assert [entry["to"] for entry in fast.log("Ann") if entry["kind"] == "whisper"] == ["DJ", "the GM"]
