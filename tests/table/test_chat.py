from contextlib import suppress

import pytest

from app.table import Refusal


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
