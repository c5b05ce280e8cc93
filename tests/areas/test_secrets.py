"""An area hits those who are really there, and tells players of none of them."""

import re

import pytest

from app.rules import Refusal
from tests.areas.range import Range
from tests.support.games import FIXED_GAMES

both_games = pytest.mark.parametrize("system", FIXED_GAMES.values(), ids=FIXED_GAMES)


def heard(board, column, row, who="Ann", **more):
    """All that Ann and Bob are told of a throw, without the ids, which count in a test."""
    told = [board.aiming("Ann", board.area(column, row)), board.throw(column, row, who=who, **more)]
    for name in ("Ann", "Bob"):
        told += [{**board.log(name)[0], "id": ""}, board.sent(name), board.view(name)["characters"]]
    return re.sub(r"'at': \d+", "", str(told))


@both_games
@pytest.mark.parametrize("who", ["Ann", "Gwen"])
@pytest.mark.parametrize("secret", ["character", "token", "darkness"])
def test_the_unseen_are_hit_and_players_are_told_the_same_as_without_them(system, who, secret):
    boards = [Range(system), Range(system)]
    for board in boards:
        board.foe("Orc", 2, 1)
        board.gm("edit_scene", fog="sight", dark=secret == "darkness")
        board.add("Gwen", "Lurker", hidden=secret == "character")
        board.do("Gwen", "edit_character", character="Lurker", field="armour", value="light")
    empty, haunted = boards
    haunted.place("Lurker", 6, 1, hidden=secret == "token")
    # A shocked Lurker rolls a save, which the GM alone must read.
    dice = haunted.hit if haunted.is_fast else (20, 8)
    assert heard(empty, 5, 1, who, dice=dice) == heard(
        haunted, 5, 1, who, dice=dice if haunted.is_fast else (*dice, 99)
    )
    assert haunted.character("Lurker").sheet.health_level() < 3
    assert haunted.readers_of("Lurker") == ["Gwen"]
    assert haunted.inside("Gwen", haunted.area(5, 1)) == ["Lurker", "Orc"]


def test_in_fast_rpg_the_unseen_take_their_shares_on_top_of_the_others(fast):
    fast.foe("Orc", 7, 1)
    fast.foe("Lurker", 8, 1, hidden=True)
    fast.foe("Sneak", 6, 1, hidden=True)
    fast.throw(7, 1)
    assert fast.lost("Orc", "Lurker", "Sneak") == [9, 4, 4]


@both_games
def test_a_wall_in_the_dark_stops_a_throw_without_a_word(system):
    boards = [Range(system), Range(system)]
    for board in boards:
        board.gm("edit_scene", fog="sight", dark=True)
        board.foe("Before", 6, 3)
        board.foe("Behind", 10, 1)
    clear, walled = boards
    walled.gm("add_walls", points=[700, 0, 700, 1000])
    assert heard(clear, 10, 1) == heard(walled, 10, 1)
    assert [board.lost("Before", "Behind") for board in boards] == [[0, 9], [9, 0]]


def test_a_door_out_of_sight_counts_as_last_seen(percentile):
    percentile.wall(500, 0, 500, 1000)
    door = percentile.gm("add_door", points=[500, 100, 500, 200], state="open")["door_id"]
    percentile.gm("edit_scene", dark=True)
    before = percentile.aiming("Ann", percentile.area(7, 1))
    percentile.gm("set_door", door=door, state="closed")
    assert percentile.aiming("Ann", percentile.area(7, 1)) == before
    percentile.throw(9, 1)
    percentile.gm("edit_scene", dark=False)
    with pytest.raises(Refusal, match="closed door"):
        percentile.throw(9, 1)


def test_with_their_own_sight_a_player_is_not_told_what_a_friend_sees(percentile):
    percentile.gm("edit_scene", fog="sight", sight="own", dark=True)
    percentile.move("Gwen", "Tuck", 9, 1)
    percentile.foe("Ghoul", 10, 1)
    area = percentile.area(9, 1)
    assert (percentile.inside("Ann", area), percentile.inside("Bob", area)) == ([], ["Tuck", "Ghoul"])
    percentile.attack(area=area)
    assert percentile.lost("Tuck", "Ghoul") == [9, 9]
    assert not re.search("Ghoul|Tuck", percentile.read("Ann"))
    assert "Tuck: Body 30 → 21" in str(percentile.log("Bob"))
    assert percentile.hears("Bob", "Ann", "aiming", area=percentile.area(1, 1, "cone")) is None


def test_others_see_a_players_aim_but_not_whom_it_catches_and_only_gms_see_a_gms(fast):
    area = fast.area(2, 1)
    assert fast.hears("Bob", "Ann", "aiming", area=area).keys() == {"outline", "aim", "name", "yours"}
    assert fast.hears("Bob", "Ann", "aiming", area=area, shared=False) is None
    assert fast.hears("Bob", "Gwen", "aiming", area=area) is fast.hears("Bob", "Gwen", "aiming") is None
