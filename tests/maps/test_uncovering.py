"""With `confirm` false, as pages send it, the GM is asked before an action uncovers most of the shown map."""

import pytest

from app.rules import Refusal
from tests.maps.board import centre


def asked(board, kind, **fields):
    """The question. Nothing happens until it is answered, and then the command goes through."""
    send = board.do if kind in ("undo", "redo", "lend_character") else board.on
    before = board.table
    with pytest.raises(Refusal) as refusal:
        send("Gwen", kind, confirm=False, **fields)
    assert refusal.value.remedy == "confirm", refusal.value
    assert board.table is before
    send("Gwen", kind, confirm=True, **fields)
    return str(refusal.value)


def reveal(board, columns, **more):
    board.gm("paint_fog", paint="reveal", shape="rect", points=[0, 0, columns * 100, 1000], **more)


@pytest.mark.parametrize("revealed", [3, 12, 19])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("edit_scene", {"fog": "sight"}),
        ("edit_scene", {"fog": "off"}),
        ("paint_fog", {"paint": "reveal", "shape": "all"}),
    ],
)
def test_lifting_fog_that_was_painted_by_hand_asks(field, revealed, kind, fields):
    reveal(field, revealed)
    field.place("Ogre", 19, 5)
    assert "the whole map, with 1 token that they cannot see now?" in asked(field, kind, **fields)
    assert "Ogre" in field.tokens("Ann")


def test_a_large_stroke_asks_and_small_ones_do_not(field):
    reveal(field, 2)
    reveal(field, 5, confirm=False)
    question = asked(field, "paint_fog", paint="reveal", shape="rect", points=[0, 0, 1700, 1000])
    assert question.endswith("Show them most of what the fog hides?")
    reveal(field, 19, confirm=False)


def test_erasing_or_moving_the_wall_that_hides_the_rest_asks(crypt):
    wall = list(crypt.items("Gwen", "wall"))[-1]
    asked(crypt, "erase", ids=[wall])
    crypt.do("Gwen", "undo")
    crypt.gm("forget_explored")
    asked(crypt, "move_walls", walls={wall: [0, 900, 100, 900]})


def test_ending_darkness_or_lighting_it_all_asks(field):
    field.gm("edit_scene", fog="sight", dark=True)
    field.gm("add_light", x=900, y=500, radius=200, confirm=False)
    asked(field, "add_light", x=900, y=500, radius=900)
    field.do("Gwen", "undo")
    field.gm("forget_explored")
    asked(field, "edit_scene", dark=False)


def test_undo_and_redo_ask(field):
    field.gm("edit_scene", fog="brush")
    asked(field, "undo")
    field.do("Gwen", "redo", confirm=False)
    field.gm("edit_scene", fog="off")
    field.do("Gwen", "undo", confirm=False)
    asked(field, "redo")


def test_giving_the_party_eyes_beyond_the_walls_asks(crypt):
    asked(crypt, "move_tokens", moves=crypt.steps("Wren", 12, 5))
    crypt.do("Gwen", "undo")
    crypt.gm("forget_explored")
    crypt.do("Gwen", "set_exposure", character="Ogre", exposure="shown", confirm=False)
    asked(crypt, "lend_character", character="Ogre", seat="Ann")


def test_explored_ground_asks_only_if_someone_unseen_stands_on_it(crypt):
    crypt.move("Gwen", "Wren", 12, 5)
    crypt.move("Gwen", "Wren", 1, 1)
    assert crypt.knows(19, 9)
    assert "1 token that they cannot see now" in asked(crypt, "edit_scene", fog="off")
    crypt.do("Gwen", "undo")
    crypt.gm("remove_tokens", characters=["Ogre"])
    crypt.gm("edit_scene", fog="off", confirm=False)


def test_a_player_is_never_asked(crypt):
    crypt.on("Ann", "move_tokens", moves=crypt.steps("Wren", 4, 1), confirm=False)
    crypt.on("Ann", "set_door", door=crypt.door, state="open", confirm=False)
    assert crypt.knows(19, 9)


def test_the_gms_ordinary_play_is_not_asked_about(crypt):
    crypt.gm("set_door", door=crypt.door, state="open", confirm=False)
    assert "Ogre" in crypt.tokens("Ann")
    crypt.move("Gwen", "Tuck", 2, 2, confirm=False)
    x, y = centre(12, 8)
    crypt.gm("paint_fog", paint="reveal", points=[x, y], radius=200, confirm=False)


def test_preparing_a_scene_and_showing_it_are_not_asked_about(crypt):
    other = crypt.do("Gwen", "add_scene", name="Inn")["scene_id"]
    crypt.gm("show_scene", scene=other, confirm=False)
    crypt.gm("edit_scene", fog="off", confirm=False)
    crypt.gm("show_scene", confirm=False)
    assert crypt.knows(19, 9)


def test_a_program_that_leaves_out_confirm_is_not_asked(crypt):
    crypt.gm("edit_scene", fog="off")
    assert crypt.knows(19, 9)
