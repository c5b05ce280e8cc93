"""Areas that stay on the map."""

import pytest

from app.features.areas.model import MAX_AREAS_OF_A_PLAYER, MAX_GM_AREAS, AreaOfEffect
from app.rules import Forbidden, Missing, Refusal


def leave(board, who, column=5, row=5, hidden=False, **more):
    return board.do(who, "add_area", area=board.area(column, row, **more), hidden=hidden)["area_id"]


def test_an_area_stays_and_is_moved_and_removed_live(fast):
    key = leave(fast, "Ann")
    assert [(item["id"], item["value"]["aim"]["text"]) for item in fast.sent("Bob")] == [
        (key, "circle, radius 16 feet")
    ]
    assert [fast.items(who, "area")[key]["can_change"] for who in ("Gwen", "Ann", "Bob")] == [True, True, False]
    fast.on("Ann", "edit_area", area_id=key, area=fast.area(6, 5, "line", 30, angle=90))
    assert fast.sent("Bob")[0]["value"]["aim"].items() >= {"x": 650, "shape": "line", "size": 30, "angle": 90}.items()
    with pytest.raises(Missing, match="no such area of yours"):
        fast.on("Bob", "remove_area", area_id=key)
    fast.on("Ann", "remove_area", area_id=key)
    assert fast.sent("Bob") == [{"kind": "area", "id": key, "value": None}]
    for _ in range(2):
        fast.do("Ann", "undo")
    assert fast.items("Bob", "area")[key]["aim"]["x"] == 550


@pytest.mark.parametrize("gone", [{"type": "edit_area", "hidden": True}, {"type": "remove_area"}])
def test_a_player_cannot_tell_a_hidden_area_from_a_removed_one(fast, gone):
    key = leave(fast, "Ann")
    with pytest.raises(Forbidden):
        fast.on("Ann", "edit_area", area_id=key, hidden=True)
    fast.gm(gone["type"], area_id=key, **{name: gone[name] for name in gone.keys() - {"type"}})
    assert fast.sent("Ann") == [{"kind": "area", "id": key, "value": None}]
    with pytest.raises(Missing, match="no such area of yours"):
        fast.on("Ann", "remove_area", area_id=key)
    with pytest.raises(Refusal, match="only your own last action"):
        fast.do("Ann", "undo")


def test_players_get_an_area_as_far_as_they_know_the_ground(fast):
    fast.wall(500, 0, 500, 1000)
    leave(fast, "Gwen", 12, 5)
    assert fast.sent("Ann") == []
    key = leave(fast, "Gwen", 6, 5)
    (item,) = fast.items("Ann", "area").values()
    assert (item["aim"], max(item["outline"][0][::2])) == (None, 500)
    fast.move("Ann", "Wren", 2, 1)
    assert "area" not in [item["kind"] for item in fast.sent("Ann")]
    fast.move("Gwen", "Wren", 7, 1)
    assert [item["value"]["aim"]["x"] for item in fast.sent("Ann") if item["id"] == key] == [650]


def test_it_covers_the_same_ground_when_the_unit_changes(fast):
    leave(fast, "Gwen", size=10)
    fast.do("Gwen", "set_house_rule", rule="units", option="metres")
    assert fast.sent("Ann")[0]["value"]["aim"]["text"] == "circle, radius 3 metres"


def test_it_goes_with_its_scene(fast):
    leave(fast, "Gwen")
    copy = fast.gm("duplicate_scene")["scene_id"]
    fast.gm("delete_scene")
    assert [area.scene for area in fast.table.all(AreaOfEffect).values()] == [copy]


@pytest.mark.parametrize(("who", "limit"), [("Gwen", MAX_GM_AREAS), ("Ann", MAX_AREAS_OF_A_PLAYER)])
def test_each_has_a_limit_of_their_own(fast, who, limit):
    for _ in range(limit):
        leave(fast, who)
    with pytest.raises(Refusal, match=f"at most {limit} areas on a scene"):
        leave(fast, who)
    leave(fast, "Bob")
