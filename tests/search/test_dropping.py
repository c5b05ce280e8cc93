"""Items and ready opponents that are dropped on the map."""

import pytest

from app.features.characters.model import Character
from app.features.loot.commands.dropping import Chest, LeaveOnTheMap
from app.features.loot.model import Container
from app.rules import Refusal
from tests.loot.test_on_the_map import Vault
from tests.maps.board import centre


@pytest.fixture
def hall():
    return Vault()


def leave(hall, place, thing, column, row):
    x, y = centre(column, row)
    chest = Chest("file", "digest", 100, 80)
    dropping = LeaveOnTheMap(id="drop", scene=hall.scene, **hall.stack(place, thing), x=x + 9, y=y, chest=chest)
    return hall.serve(dropping)["container_id"]


def test_a_secret_item_stays_secret_in_its_chest_and_one_undo_puts_it_back(hall):
    hall.chest("2 rubies, Key", name="Hoard", opened=False)
    log = hall.log("Ann")
    chest = leave(hall, "Hoard", "rubies", 4, 4)
    assert (hall.counts(chest), hall.counts("Hoard")) == ({"rubies": 2}, {"Key": 1})
    assert [(each["x"], each["y"]) for each in hall.items("Gwen", "container").values()] == [centre(4, 4)]
    assert (hall.markers("Ann"), hall.log("Ann"), len(hall.props("Ann"))) == ([], log, 1)
    assert "rubies" not in str(hall.props("Ann"))
    hall.do("Gwen", "undo")
    assert (hall.counts("Hoard"), hall.props("Gwen")) == ({"rubies": 2, "Key": 1}, {})
    assert len(hall.table.all(Container)) == 1


def test_an_item_that_lies_there_already_is_moved_with_its_chest(hall):
    hall.put("Wren", "Sword")
    chest = leave(hall, "Wren", "Sword", 4, 4)
    assert (hall.counts("Wren"), leave(hall, chest, "Sword", 6, 2)) == ({}, chest)
    assert [(each["x"], each["y"]) for each in hall.items("Gwen", "container").values()] == [centre(6, 2)]


def test_nothing_is_left_on_the_map_in_a_pause(hall):
    hall.put("Wren", "Sword")
    hall.tap()
    with pytest.raises(Refusal, match="paused"):
        leave(hall, "Wren", "Sword", 4, 4)


def test_ready_opponents_are_made_and_placed_in_one_step(hall):
    before = dict(hall.table.all(Character))
    made = hall.gm("place_opponents", name="2 x Bandit", x=850, y=450)["character_ids"]
    assert len(made) == 2
    assert set(made) <= hall.items("Gwen", "token").keys()
    hall.do("Gwen", "undo")
    assert dict(hall.table.all(Character)) == before


def test_what_is_dropped_on_a_token_lands_beside_it_unless_that_one_is_hidden(hall):
    x, y = centre(8, 4)
    first, second = hall.gm("place_opponents", name="2 x Bandit", x=x, y=y)["character_ids"]
    page = hall.do("Gwen", "add_page", title="Oath")["page_id"]

    def place(kind, key):
        item = hall.items("Gwen", kind)[key]
        return item["x"], item["y"]

    def drop(character):
        hall.gm("move_tokens", moves=[{"character": character, "x": x, "y": y}], free=True, aside=True)
        return place("token", character)

    assert drop(first) == (x, y)
    assert drop(second) != (x, y)
    for key in (first, second):
        hall.do("Gwen", "set_exposure", character=key, exposure="shown")
    pin = hall.gm("add_pin", page=page, x=x, y=y, aside=True)["pin_id"]
    assert place("pin", pin) not in {(x, y), place("token", second)}
    hall.gm("edit_tokens", characters=[first], hidden=True)
    assert drop(second) == (x, y)
