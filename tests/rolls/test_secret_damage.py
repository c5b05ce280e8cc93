"""A hero's wound does not print the damage roll that the card above it keeps from players."""

import pytest

from tests.support.plays import attack


def armed(game, opponent, hero, armour):
    game.do("Gwen", "set_exposure", character=opponent, exposure="shown")
    game.do("Gwen", "edit_character", character=hero, field="armour", value=armour)
    return game


def wound(game, who):
    card = game.log(who)[0]["cards"][-1]
    return card["working"], card["total"], card["verdict"]


@pytest.mark.parametrize(("face", "verdict"), [(6, "Hit points 8 → 7"), (4, "No harm"), (1, "No harm")])
def test_in_fast_rpg(fast, face, verdict):
    attack(armed(fast, "Sheriff", "Robin", "light"), "Gwen", "Sheriff", "Robin", dice=[6, 6, face])
    assert wound(fast, "Ann") == ("", None, verdict)
    assert "- 2 [armour]" in wound(fast, "Gwen")[0]


@pytest.mark.parametrize(
    ("fields", "dice", "verdict"),
    [
        ({"type": "percentile_attack", "weapon": "Sword"}, [40, 9], "Body 10 → 7"),
        ({"type": "percentile_attack", "weapon": "Sword"}, [40, 4], "No harm"),
        (
            {"type": "percentile_attack", "weapon": "Sword", "special": "Prone"},
            [40, 40, 9],
            "Prone, in place of damage",
        ),
        ({"type": "percentile_effect", "stat": "Power"}, [9], "Body 10 → 7"),
    ],
)
def test_in_percentile(percentile, fields, dice, verdict):
    armed(percentile, "Ghoul", "Oda", "light").do(
        "Gwen", "add_to_sheet", character="Ghoul", field="weapons", key="Sword"
    )
    percentile.do("Gwen", fields["type"], dice, character="Ghoul", targets=["Oda"], **fields)
    assert wound(percentile, "Ann") == ("", None, verdict)
    assert "- 5 [armour]" in wound(percentile, "Gwen")[0]


def test_between_heroes_the_working_is_public(fast):
    attack(armed(fast, "Sheriff", "Robin", "light"), "Bob", "Marian", "Robin", dice=[6, 6, 6])
    assert wound(fast, "Ann")[:2] == ("3 - 2 [armour]", 1)
