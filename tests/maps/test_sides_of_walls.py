"""A party's token never ends on or past a wall unless the GM drags it there."""

import pytest

from app.features.maps.commands.imports import ReplacePicture


def stays_west(board, name="Wren"):
    return board.square(name)[0] < 4.49 and not board.knows(7, 7)


@pytest.mark.parametrize("size", [1.5, 2, 3, 4, 9])
def test_a_token_that_grows_beside_a_wall_stays_on_its_side(crypt, size):
    crypt.move("Ann", "Wren", 4, 5)
    crypt.gm("edit_tokens", characters=["Wren"], size=size)
    assert stays_west(crypt)


def test_so_does_one_that_shrinks_or_is_resized_before_sight_is_on(crypt):
    crypt.gm("edit_scene", fog="brush")
    crypt.move("Ann", "Wren", 4, 5)
    crypt.gm("edit_tokens", characters=["Wren"], size=3)
    crypt.gm("edit_scene", fog="sight")
    assert stays_west(crypt)
    crypt.move("Gwen", "Wren", 5, 5)
    crypt.gm("edit_tokens", characters=["Wren"], size=1)
    assert crypt.square("Wren")[0] >= 5


@pytest.mark.parametrize("regrid", [{"offset_x": 50}, {"offset_x": 60}, {"grid": "hex_rows"}, {"cell": 200}])
def test_on_a_new_grid_neither_a_new_size_nor_the_gms_snap_crosses_a_wall(crypt, regrid):
    crypt.move("Ann", "Wren", 4, 5)
    crypt.gm("edit_scene", **regrid)
    crypt.gm("move_tokens", moves=[{"character": crypt.ids["Wren"], "x": 490, "y": 520}])
    assert stays_west(crypt)
    crypt.gm("edit_tokens", characters=["Wren"], size=2)
    assert stays_west(crypt)


def test_a_token_placed_on_a_wall_stands_beside_it_with_the_party(crypt):
    crypt.gm("remove_tokens", characters=["Wren"])
    crypt.gm("place_tokens", characters=["Wren"], x=500, y=550)
    assert stays_west(crypt)


@pytest.mark.parametrize("cause", ["sight", "showing", "lending"])
def test_a_token_on_a_wall_steps_off_before_it_starts_to_see(crypt, cause):
    name = "Ogre" if cause == "lending" else "Wren"
    crypt.do("Gwen", "set_exposure", character="Ogre", exposure="shown")
    crypt.gm("edit_scene", fog="brush" if cause == "sight" else "sight")
    crypt.gm("edit_tokens", characters=["Wren"], hidden=cause == "showing")
    crypt.gm("move_tokens", moves=[{"character": crypt.ids[name], "x": 500, "y": 550}], snap=False)
    if cause == "lending":
        crypt.do("Gwen", "lend_character", character="Ogre", seat=crypt.seat("Ann").id)
    crypt.gm("edit_tokens", characters=["Wren"], hidden=False)
    crypt.gm("edit_scene", fog="sight")
    assert stays_west(crypt, name)


def test_a_token_steps_out_of_a_door_that_closes_on_it_and_undo_puts_it_back(crypt):
    crypt.gm("set_door", door=crypt.door, state="open")
    crypt.on("Ann", "move_tokens", moves=[{"character": crypt.ids["Wren"], "x": 500, "y": 150}], snap=False)
    crypt.gm("set_door", door=crypt.door, state="closed")
    assert crypt.square("Wren") == (4, 1)
    assert "Ogre" not in crypt.tokens("Ann")
    crypt.do("Gwen", "undo")
    assert crypt.square("Wren") == (4.5, 1)


def test_a_token_steps_off_a_wall_that_is_drawn_through_it(crypt):
    crypt.move("Ann", "Wren", 3, 5)
    crypt.gm("add_walls", points=[350, 0, 350, 1000])
    assert crypt.square("Wren") == (2, 5)


def test_a_shorter_picture_does_not_push_a_hero_through_a_wall(field):
    field.gm("add_walls", points=[0, 700, 2000, 700])
    field.move("Gwen", "Wren", 5, 8)
    field.serve(ReplacePicture(id="new", scene=field.scene, picture="picture", width=2000, height=600))
    assert set(field.tokens("Gwen")) == {"Tuck"}
    assert "Wren stood outside the new picture" in str(field.log("Gwen"))
