"""Each limit lets its own figure through, and past it the refusal names it."""

import pytest

from app.rules import Refusal
from app.systems.fast import FAST
from tests.support.sitting import Sitting


@pytest.mark.parametrize(
    ("kind", "field", "more", "limit"),
    [
        ("say", "text", {}, 4_000),
        ("add_character", "name", {}, 100),
        ("rename_seat", "name", {}, 100),
        ("edit_character", "value", {"character": "Robin", "field": "name"}, 100),
        ("edit_character", "value", {"character": "Robin", "field": "notes"}, 20_000),
    ],
)
def test_text_is_limited_in_characters(fast, kind, field, more, limit):
    fast.do("Ann", kind, **{field: "🎲" * limit}, **more)
    with pytest.raises(Refusal, match=f"{limit:,}"):
        fast.do("Ann", kind, **{field: "🎲" * (limit + 1)}, **more)


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("1000d6", "1001d6", "1,000"),
        ("d1000000", "d1000001", "1,000,000"),
        ("d6 #".ljust(500, "x"), "d6 #".ljust(501, "x"), "500"),
        ("(" * 20 + "d6" + ")" * 20, "(" * 21 + "d6" + ")" * 21, "20"),
    ],
    ids=["dice", "sides", "length", "depth"],
)
def test_a_roll_is_limited(within, past, limit):
    game = Sitting(FAST, dice=lambda sides: 1)
    game.do("Ann", "roll", expression=within)
    with pytest.raises(Refusal, match=limit):
        game.do("Ann", "roll", expression=past)


def test_a_table_has_a_hundred_seats_and_a_removal_frees_one():
    game = Sitting(FAST)
    for number in range(96):
        game.join(f"Player {number}")
    with pytest.raises(Refusal, match="100"):
        game.join("Late")
    game.do("Gwen", "remove_seat", seat="Cy")
    assert game.join("Late").name == "Late"


def test_a_campaign_has_two_thousand_characters():
    game = Sitting(FAST)
    for _ in range(2_000):
        game.add("Gwen", "Orc", example="Robin Hood")
    with pytest.raises(Refusal, match="2,000"):
        game.add("Ann", "Robin")


def test_a_short_limit_on_names_does_not_stop_a_check():
    game = Sitting(FAST, max_name_length=10)
    game.add("Ann", "Robin")
    assert game.do("Ann", "check", character="Robin", stat="Constitution", dice=[1, 2]) == {"total": 3}
