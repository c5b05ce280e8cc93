"""The ruler's bands, and attacks that take their distance from the map."""

import pytest
from storytable_tea import TEA

from app.rules import Refusal
from app.systems.fast import FAST
from tests.maps.board import Board, centre

KNIFE = "Thrown knife or dagger"


def ruler(board, column, row, **more):
    return board.hears("Ann", "Ann", "ruler", points=[*centre(1, 1), *centre(column, row)], **more)["text"]


def arm(board, name, weapon):
    board.do("Gwen", "add_to_sheet", character=name, field="weapons", key=weapon)


def attack(board, weapon, dice=(), who="Ann", **more):
    fields = {"character": "Wren", "targets": ["Ogre"], **more}
    board.do(who, f"{board.table.system.id}_attack", dice, weapon=weapon, **fields)
    return "Past the effective range" in str(board.last_roll())


@pytest.fixture
def knives(percentile):
    """Effective to 16 feet, and no use past 40."""
    arm(percentile, "Wren", KNIFE)
    percentile.place("Ogre", 5, 1)
    return percentile


@pytest.mark.parametrize(
    ("to", "text"),
    [((2, 2), "5 feet · Melee"), ((11, 9), "50 feet · Throwing"), ((12, 1), "55 feet · Short shooting")],
)
def test_the_ruler_names_the_band_and_a_diagonal_is_one_square(field, to, text):
    assert ruler(field, *to) == text


def test_the_ruler_follows_the_scenes_scale_and_the_campaigns_unit(field):
    field.gm("edit_scene", scale=2, unit="miles")
    assert ruler(field, 4, 1) == "6 miles · Distant"
    field.gm("edit_scene", scale=10, unit="feet")
    field.do("Gwen", "set_house_rule", rule="units", option="metres")
    assert ruler(field, 6, 1) == "15.2 metres · Short shooting"


@pytest.mark.parametrize(("grid", "points"), [("hex_rows", [0, 0, 300, 346]), ("hex_columns", [0, 0, 346, 300])])
def test_hexes_are_counted_as_steps(grid, points):
    assert Board(FAST, grid=grid).hears("Bob", "Ann", "ruler", points=points)["distance"] == 25


def test_a_game_with_no_rules_for_maps_gets_plain_distances():
    board = Board(TEA)
    assert ruler(board, 4, 1) == "15 feet"
    assert board.drag("Ann", "Wren", 19, 1)["verdict"] == "free"


def test_percentiles_ruler_speaks_of_your_own_weapons(knives):
    wren = knives.ids["Wren"]
    assert [ruler(knives, column, 1, character=wren).split(" · ")[1] for column in (2, 4, 5, 10)] == [
        "Melee",
        *(f"{KNIFE}: {band}" for band in ("in range", "disadvantage", "out of range")),
    ]
    assert knives.hears("Bob", "Bob", "ruler", points=[0, 0, 900, 0], character=wren)["band"] == "Ranged"


def test_neighbours_are_in_melee_at_any_scale_and_size(field):
    field.gm("edit_scene", scale=10)
    field.place("Ogre", 3, 2)
    with pytest.raises(Refusal, match="beyond melee range"):
        attack(field, "Fists")
    field.gm("edit_tokens", characters=["Ogre"], size=3)
    field.move("Gwen", "Ogre", 3, 3)
    attack(field, "Fists", [1, 2])


def test_the_map_gives_disadvantage_and_then_no_attack(knives):
    assert attack(knives, KNIFE, [90, 90])
    knives.move("Ann", "Wren", 2, 1)
    assert not attack(knives, KNIFE, [90])
    with pytest.raises(Refusal, match="cannot reach past the next cell"):
        attack(knives, "Unarmed")
    knives.move("Gwen", "Ogre", 11, 1)
    with pytest.raises(Refusal, match="maximum of 40 feet"):
        attack(knives, KNIFE)


def test_only_the_gm_can_type_a_shorter_distance(knives):
    assert attack(knives, KNIFE, [90, 90], distance=5)
    assert not attack(knives, KNIFE, [90], who="Gwen", distance=5)


@pytest.mark.parametrize("who", ["Ann", "Gwen"])
def test_a_hidden_tokens_place_does_not_show_in_a_roll(knives, who):
    knives.gm("edit_tokens", characters=["Ogre"], hidden=True)
    knives.move("Gwen", "Ogre", 19, 9)
    assert not attack(knives, KNIFE, [90], who=who, distance=5 if who == "Ann" else None)


def test_an_amendment_keeps_the_distance_that_the_roll_had(knives):
    attack(knives, KNIFE, [90, 90])
    knives.move("Ann", "Wren", 4, 1)
    knives.do("Gwen", "amend_roll", entry=knives.last_roll()["id"], picks={"difficulty": "hard"})
    assert "Past the effective range" in str(knives.last_roll())


def test_a_sword_does_not_reach_someone_who_has_gone_out_of_sight(crypt):
    crypt.do("Gwen", "set_exposure", character="Ogre", exposure="shown")
    with pytest.raises(Refusal, match="Ogre is not in sight"):
        attack(crypt, "Fists")
    crypt.gm("remove_tokens", characters=["Ogre"])
    with pytest.raises(Refusal, match="Ogre is not in sight"):
        attack(crypt, "Fists")
    crypt.gm("edit_scene", fog="brush")
    attack(crypt, "Fists", [1, 2], distance=5)
