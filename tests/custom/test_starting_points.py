"""The games that come with Storytable. The chances here are worked out by hand."""

import pytest

from app.systems.custom import buttons, game_file
from app.systems.custom.values import Values
from tests.custom.games import CustomTable


def playing(name):
    table = CustomTable("")
    table.do("Gwen", "load_game", starting_point=name)
    table.add("Ann", "Robin")
    table.add_opponents("Wolf")
    return table


@pytest.mark.parametrize(
    ("name", "numbers", "title", "picks", "expected"),
    [
        ("d20", {"muscle": 2}, "Muscle: Check", {}, [1 / 20, 1 / 20, 10 / 20, 8 / 20]),
        ("d20", {}, "Unarmed: Attack", {"footing": "favoured"}, [39 / 400, 1 / 400, 261 / 400, 99 / 400]),
        ("d20", {}, "Unarmed: Attack", {"their_defence": "30"}, [1 / 20, 1 / 20, 0, 18 / 20]),
        ("d6_pool", {"sneak": 2}, "Sneak: Try", {}, [1 / 36, 10 / 36, 16 / 36, 9 / 36]),
        ("d6_pool", {"sneak": 3}, "Sneak: Try", {}, [16 / 216, 75 / 216, 98 / 216, 27 / 216]),
        ("d6_pool", {"fight": 0}, "Strike", {"extra_dice": "-1"}, [9 / 36, 27 / 36]),
        ("fate_dice", {}, "Anything else: Attempt", {"opposition": "0"}, [5 / 81, 26 / 81, 19 / 81, 31 / 81]),
        ("fate_dice", {}, "Attack", {}, [50 / 81, 31 / 81]),
        ("d100", {"mind": 65}, "Mind: Test", {}, [0.06, 0.05, 0.59, 0.30]),
        ("d100", {"mind": 65}, "Mind: Test", {"difficulty": "hard"}, [0.06, 0.05, 0.26, 0.63]),
    ],
)
def test_chances(name, numbers, title, picks, expected):
    values = Values(playing(name).character("Robin").sheet.model_copy(update={"numbers": numbers}))
    [button] = (button for button in buttons.on_sheet(values) if button.title == title)
    assert [chance for *_named, chance in buttons.chances(values, button, picks).outcomes] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "roll", "item", "dice", "points"),
    [
        ("d20", "damage", "Unarmed", [3], 3),
        ("d6_pool", "attack", "", [5], 5),
        ("fate_dice", "attack", "", [3, 3, 2, 2], 3),
        ("d100", "damage", "Unarmed", [2], 3),
    ],
)
def test_an_opponent_has_a_shorter_sheet_and_can_hurt_a_hero(name, roll, item, dice, points):
    table = playing(name)
    assert len(table.fields("Wolf")) < len(table.fields("Robin"))
    table.press("Wolf", roll, *dice, item=item, targets=["Robin"])
    assert table.offers() == [(table.ids["Robin"], "health", points)]


def test_wounds_carry_over_from_one_to_the_next():
    table = playing("blank")
    table.edit("Robin", "health", 7)
    for name in game_file.STARTING_POINTS[1:]:
        table.do("Gwen", "load_game", starting_point=name)
        [health] = (meter for meter in table.character("Robin").sheet.meters() if meter.vital)
        assert health.maximum - health.value == 3
