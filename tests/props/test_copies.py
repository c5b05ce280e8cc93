"""Tokens from pictures, and the portraits of an opponent's copies."""

from dataclasses import replace

import pytest

from app.features.characters.model import Character
from app.features.characters.portraits import StoredPicture, UploadPortrait
from app.features.picture_library.model import LibraryPicture
from app.features.tracker.model import SavedEncounter
from app.rules import Refusal


def portraits(board, keys):
    return {(c.portrait, c.crop and c.crop.picture) for c in map(board.table.all(Character).get, keys)}


RUG = {("squareRug", "wholeRug")}


@pytest.mark.parametrize("first", ["Wolf", "2 x Wolf", "Imp", "2 x Imp"])
def test_more_of_an_opponent_have_its_portrait(hall, first):
    """The game has a ready Wolf, whose sheet is copied before that of Wolf 1."""
    hall.gm("add_picture_token", picture=hall.rug, name=first)
    more = hall.do("Gwen", "add_opponents", name=f"3 x {first.split()[-1].lower()}")["character_ids"]
    assert portraits(hall, more) == RUG


def test_an_opponent_does_not_get_the_face_of_a_hero_with_its_name(hall):
    hall.do("Gwen", "use_as_portrait", picture=hall.rug, character="Wren")
    assert portraits(hall, hall.do("Gwen", "add_opponents", name="Wren")["character_ids"]) == {(None, None)}


def test_an_encounter_that_is_played_again_has_a_portrait_that_was_added_after_it_was_saved(hall):
    hall.do("Gwen", "save_encounter", name="Den", characters=["Ogre"])
    hall.world = replace(hall.world, dice=lambda sides: 3)
    [saved] = hall.table.all(SavedEncounter)
    hall.do("Gwen", "use_as_portrait", picture=hall.rug, character="Ogre")
    for _ in range(2):
        hall.do("Gwen", "start_encounter", saved=saved, characters=["Wren"])
        assert portraits(hall, [hall.ids["Ogre"]]) == RUG
        hall.do("Gwen", "end_encounter")
        hall.do("Gwen", "delete_character", character="Ogre")


def test_a_token_from_a_picture_is_one_step_and_a_number_in_its_name_is_no_count(hall):
    hall.gm("add_picture_token", picture=hall.add_picture("20240612 scan"), x=750, y=350, hidden=True)
    assert (hall.square("20240612 scan"), hall.sent("Ann")) == ((7, 3), [])
    hall.do("Gwen", "undo")
    assert len(hall.table.all(Character)) == 3


def test_a_full_library_refuses_a_picture_but_not_a_portrait(hall):
    rug = hall.table.get(LibraryPicture, hall.rug)
    hall.table = hall.table.with_all(LibraryPicture, {str(n): replace(rug, id=str(n)) for n in range(500)})
    with pytest.raises(Refusal, match="can hold 500 pictures"):
        hall.add_picture("Another")
    stored = StoredPicture("whole", "square", 9, 9, "new")
    hall.serve(UploadPortrait(id="face", character=hall.ids["Ogre"], stored=stored))
    assert portraits(hall, [hall.ids["Ogre"]]) == {("square", "whole")}
