import pytest

from app.rules import Missing, Refusal, Stale

EVERYONE = ["Gwen", "Ann", "Bob", "Cy"]


def secret_roll(game, visibility):
    game.do("Ann", "roll", expression="d10000", visibility=visibility, dice=[7777])
    return game.log("Gwen")[0]["id"]


def test_a_roll_is_logged_with_its_total_and_comment(fast):
    assert fast.do("Ann", "roll", expression="1d10-1 the arrow", dice=[6]) == {"total": 5}
    entry = fast.log("Cy")[0]
    assert (entry["kind"], entry["author"], entry["total"]) == ("roll", "Ann", 5)
    assert "the arrow" in entry["text"]


@pytest.mark.parametrize(
    ("kind", "fields", "readers"),
    [
        ("roll", {"expression": "d10000"}, EVERYONE),
        ("roll", {"expression": "d10000", "visibility": "gm"}, ["Gwen", "Ann"]),
        ("roll", {"expression": "d10000", "visibility": "blind"}, ["Gwen"]),
        ("roll", {"expression": "/gmroll d10000", "visibility": "public"}, ["Gwen", "Ann"]),
        ("roll", {"expression": "/r d10000", "visibility": "blind"}, ["Gwen"]),
        ("say", {"text": "/r d10000"}, EVERYONE),
        ("say", {"text": "/r d10000", "to": "gm"}, ["Gwen", "Ann"]),
        ("say", {"text": "/w gm /r d10000"}, ["Gwen", "Ann"]),
        ("say", {"text": "/blindroll d10000"}, ["Gwen"]),
    ],
)
def test_who_learns_the_result(fast, kind, fields, readers):
    answer = fast.do("Ann", kind, dice=[7777], **fields)
    assert fast.readers_of("7777") == readers
    assert answer == ({"total": 7777} if "Ann" in readers else {})


@pytest.mark.parametrize("visibility", ["gm", "blind"])
def test_others_do_not_learn_that_a_secret_roll_was_made(fast, visibility):
    seen = fast.log("Bob")
    secret_roll(fast, visibility)
    assert fast.log("Bob") == seen


def test_a_blind_check_hides_its_verdict_from_the_roller(fast):
    assert fast.do("Ann", "check", character="Robin", stat="Lore", visibility="blind", dice=[6, 6]) == {}
    assert fast.readers_of("Success") == ["Gwen"]


@pytest.mark.parametrize("visibility", ["gm", "blind"])
def test_a_revealed_roll_is_the_same_roll_and_is_revealed_once(fast, visibility):
    entry = secret_roll(fast, visibility)
    fast.do("Gwen", "reveal_roll", entry=entry)
    for viewer in EVERYONE:
        shown = fast.log(viewer)[0]
        assert (shown["total"], shown["author"], shown["revealed"]) == (7777, "Ann", True)
    with pytest.raises(Stale):
        fast.do("Gwen", "reveal_roll", entry=entry)


def test_a_whisper_cannot_be_revealed(fast):
    fast.do("Ann", "say", text="/w Bob psst")
    with pytest.raises(Missing):
        fast.do("Gwen", "reveal_roll", entry=fast.log("Ann")[0]["id"])


def test_a_check_uses_the_sheet_and_the_picks(percentile):
    picks = {"difficulty": "hard", "edge": "advantage"}
    percentile.do("Bob", "check", character="Sparrow", stat="Dexterity", picks=picks, dice=[90, 55])
    entry = percentile.log("Cy")[0]
    assert (entry["character"], entry["total"], entry["cards"][0]["tone"]) == ("Sparrow", 55, "success")


@pytest.mark.parametrize("picks", [{"difficulty": "silly"}, {"edge": "advantage"}])
def test_a_pick_that_the_game_lacks_is_refused(fast, picks):
    with pytest.raises(Refusal):
        fast.do("Ann", "check", character="Robin", stat="Lore", picks=picks)


def test_an_opponents_check_shows_players_the_verdict_but_not_the_stat(percentile):
    percentile.do("Gwen", "edit_character", character="Ghoul", field="abilities", key="Size", value=7777)
    percentile.do("Gwen", "check", character="Ghoul", stat="Size", dice=[50])
    assert percentile.readers_of("Ghoul") == ["Gwen"]
    percentile.do("Gwen", "reveal_roll", entry=percentile.log("Gwen")[0]["id"])
    percentile.do("Gwen", "set_exposure", character="Ghoul", exposure="shown")
    percentile.do("Gwen", "check", character="Ghoul", stat="Size", dice=[50])
    assert [(e["text"], e["total"]) for e in percentile.log("Ann")[:2]] == [("Size: Success", None)] * 2
    assert percentile.readers_of("7777") == ["Gwen"]
