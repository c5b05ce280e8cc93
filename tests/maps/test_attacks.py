"""Walls, doors and windows between an attacker and a target."""

from dataclasses import replace

import pytest

from app.features.characters.model import Character
from app.rules import Refusal
from app.systems.fast import FAST
from app.systems.percentile import PERCENTILE
from tests.maps.board import Board

WEAPONS = {"fast": ("Fists", "Bow"), "percentile": ("Unarmed", "Crossbow")}


@pytest.fixture(params=[FAST, PERCENTILE], ids=lambda system: system.id)
def cell(request):
    """Wren and the Ogre stand on either side of a closed door. Tuck is on the Ogre's side, and sees it."""
    board = Board(request.param)
    # Dice that always miss.
    board.world = replace(board.world, dice=lambda sides: 1 if sides == 6 else 90)
    board.gm("add_walls", points=[500, 0, 500, 1000])
    board.door = board.gm("add_door", points=[500, 100, 500, 200])["door_id"]
    board.move("Gwen", "Wren", 4, 1)
    board.move("Gwen", "Tuck", 9, 5)
    board.gm("edit_scene", fog="sight")
    board.place("Ogre", 5, 1)
    board.do("Gwen", "add_to_sheet", character="Wren", field="weapons", key=WEAPONS[request.param.id][1])
    return board


def attack(board, ranged=False, who="Ann", **more):
    game = board.table.system.id
    fields = {"character": "Wren", "targets": ["Ogre"], "weapon": WEAPONS[game][ranged], **more}
    board.do(who, f"{game}_attack", **fields)


def is_stopped(board, ranged=False, **more):
    try:
        attack(board, ranged, **more)
    except Refusal as refusal:
        if "is between Wren and Ogre" not in str(refusal):
            raise
        return True
    return False


@pytest.mark.parametrize(
    ("state", "stopped"),
    [("closed", [True, True]), ("locked", [True, True]), ("window", [True, False]), ("open", [False, False])],
)
def test_a_closed_door_stops_any_attack_and_a_window_only_melee(cell, state, stopped):
    cell.gm("set_door", door=cell.door, state=state)
    assert [is_stopped(cell, ranged) for ranged in (False, True)] == stopped


def test_a_wall_stops_an_attack_whatever_distance_is_typed(cell):
    cell.move("Gwen", "Wren", 4, 6)
    cell.move("Gwen", "Ogre", 5, 6)
    assert is_stopped(cell)
    assert is_stopped(cell, ranged=True, distance=10)


def test_among_walls_anyone_out_of_sight_is_refused_in_the_same_words(cell):
    refusals = set()
    for kind, fields in (
        ("remove_tokens", {"characters": ["Tuck"]}),
        ("edit_tokens", {"hidden": True}),
        ("remove_tokens", {}),
    ):
        cell.gm(kind, **{"characters": ["Ogre"], **fields})
        for typed in (None, 5):
            with pytest.raises(Refusal) as refused:
                attack(cell, distance=typed)
            refusals.add(str(refused.value))
    assert refusals == {"Ogre is not in sight. Ask the GM to do this for you."}
    assert not is_stopped(cell, who="Gwen")


def test_no_aid_and_no_effect_reaches_someone_out_of_sight_with_a_token_or_without(cell):
    cell.gm("edit_scene", fog="off")
    ogre = cell.table.all(Character)[cell.ids["Ogre"]].sheet.meters()[0]
    cell.do("Gwen", "adjust_meter", character="Ogre", meter=ogre.id, by=-ogre.value)
    moves = [("percentile_aid", {"stat": "Wisdom"}), ("percentile_effect", {"stat": "Power"})]
    if cell.table.system is FAST:
        moves = [("fast_aid", {})]
    for kind, fields in (("edit_tokens", {"hidden": True}), ("remove_tokens", {})):
        cell.gm(kind, characters=["Ogre"], **fields)
        for move, aim in moves:
            with pytest.raises(Refusal, match="Ogre is not in sight"):
                cell.do("Ann", move, character="Wren", targets=["Ogre"], **aim)


def test_the_gm_can_overrule_a_wall_and_without_line_of_sight_there_is_none(cell):
    assert is_stopped(cell, who="Gwen")
    assert not is_stopped(cell, who="Gwen", overrule=True)
    cell.gm("edit_scene", fog="off")
    assert not is_stopped(cell)


def test_any_part_of_a_target_will_do_but_not_one_that_sticks_through_a_wall(cell):
    cell.gm("set_door", door=cell.door, state="open")
    cell.move("Gwen", "Ogre", 6, 4)
    assert is_stopped(cell, ranged=True)
    cell.gm("edit_tokens", characters=["Ogre"], size=3)
    cell.move("Gwen", "Ogre", 6, 4)
    assert not is_stopped(cell, ranged=True)
    cell.move("Gwen", "Wren", 3, 8)
    cell.move("Gwen", "Ogre", 5, 8)
    assert is_stopped(cell, ranged=True)


def test_an_amendment_stands_though_the_door_has_closed_since(cell):
    cell.gm("set_door", door=cell.door, state="open")
    attack(cell)
    cell.gm("set_door", door=cell.door, state="closed")
    cell.do("Gwen", "amend_roll", entry=cell.last_roll()["id"], picks={"difficulty": "hard"})
    assert "Hard" in str(cell.last_roll())


@pytest.mark.parametrize("fog", ["off", "brush"])
def test_a_hidden_target_is_out_of_sight_and_no_different_from_one_with_no_token(cell, fog):
    cell.gm("edit_scene", fog=fog)
    cell.move("Gwen", "Ogre", 16, 1)
    for kind, fields in (("edit_tokens", {"hidden": True}), ("remove_tokens", {})):
        cell.gm(kind, characters=["Ogre"], **fields)
        with pytest.raises(Refusal, match="Ogre is not in sight"):
            attack(cell)
        assert not is_stopped(cell, distance=5)


@pytest.mark.parametrize("cell", [PERCENTILE], indirect=True)
def test_an_effect_does_not_pass_a_wall(cell):
    with pytest.raises(Refusal, match="is between Wren and Ogre"):
        cell.do("Ann", "percentile_effect", character="Wren", stat="Power", targets=["Ogre"])
