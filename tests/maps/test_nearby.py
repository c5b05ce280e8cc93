"""“Fight the party” takes those who are near."""

import pytest

from app.rules import Refusal


def fight(board):
    board.do("Gwen", "start_encounter", characters=["Ogre"], party_on=board.scene)
    return sorted(board.order())


def test_those_within_twelve_cells_join(percentile):
    percentile.place("Ogre", 17, 1)
    percentile.move("Gwen", "Wren", 5, 1)
    assert fight(percentile) == ["Ogre", "Wren"]


@pytest.mark.parametrize(("row", "joining"), [(4, ["Ogre", "Tuck", "Wren"]), (5, ["Ogre", "Wren"])])
def test_so_does_a_companion_just_round_the_corner(percentile, row, joining):
    percentile.gm("add_walls", points=[200, 200, 200, 1000])
    percentile.place("Ogre", 6, 1)
    percentile.move("Gwen", "Tuck", 1, row)
    assert fight(percentile) == joining


def test_nobody_is_near_through_a_wall_or_a_closed_door(percentile):
    percentile.gm("add_walls", points=[300, 0, 300, 1000])
    door = percentile.gm("add_door", points=[300, 100, 300, 200])["door_id"]
    percentile.place("Ogre", 3, 1)
    with pytest.raises(Refusal, match="None of the party is within 12 cells"):
        fight(percentile)
    percentile.gm("set_door", door=door, state="open")
    percentile.do("Gwen", "set_away", character="Tuck", away=True)
    assert fight(percentile) == ["Ogre", "Wren"]
