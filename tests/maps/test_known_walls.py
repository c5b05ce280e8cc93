"""On a blank grid, players are sent the walls that they have seen, and no more."""

import pytest
import shapely


def lines(board, who="Ann"):
    return [line for item in board.items(who, "known_walls").values() for line in item["lines"]]


def drawn(board):
    return shapely.MultiLineString([list(zip(line[::2], line[1::2], strict=True)) for line in lines(board)])


def room(board):
    """The party is in the west one of two rooms."""
    board.gm("add_walls", points=[0, 400, 500, 400, 500, 0])
    board.gm("edit_scene", fog="sight")


def test_with_no_fog_players_get_every_wall_and_the_gm_only_their_own(field):
    field.gm("add_walls", points=[300, 500, 1900, 500])
    assert drawn(field).bounds == (300, 500, 1900, 500)
    assert (lines(field, "Gwen"), field.items("Ann", "wall")) == ([], {})


def test_walls_behind_a_wall_change_nothing_that_a_player_has(field):
    room(field)
    before = lines(field)
    assert drawn(field).length == 900
    field.gm("add_walls", points=[500, 200, 900, 200, 900, 800])
    assert (field.sent("Ann"), lines(field)) == ([], before)


@pytest.mark.parametrize("secret", [True, False])
def test_a_door_is_wall_until_it_is_seen_open(field, secret):
    room(field)
    before = lines(field)
    door = field.gm("add_door", points=[500, 100, 500, 200], secret=secret)["door_id"]
    assert ([item["kind"] for item in field.sent("Ann")], lines(field)) == ([] if secret else ["door"], before)
    field.gm("set_door", door=door, state="open")
    assert drawn(field).distance(shapely.Point(500, 150)) > 45
    assert "known_walls" in {item["kind"] for item in field.sent("Ann")}
