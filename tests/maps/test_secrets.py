"""What players are not sent of a map, and cannot find out by asking."""

import pytest

from app.features.maps.model import Scene
from app.features.maps.views.feed import OpenMap
from app.features.maps.visibility import picture_for
from app.rules import Refusal
from tests.maps.board import SIGNAL


def refusal(act):
    with pytest.raises(Refusal) as raised:
        act()
    return repr(raised.value)


def test_a_private_scene_is_no_different_from_none(field):
    lair = field.do("Gwen", "add_scene", name="Lair")["scene_id"]
    assert field.sent("Ann") == []
    assert "Lair" not in str(field.view("Ann"))
    assert list(field.items("Ann", "scene", scene=lair).values()) == list(field.items("Ann", "scene").values())
    assert not any(picture_for(field.table, field.seat("Ann"), field.table.all(Scene)[lair]).parts)
    assert len({refusal(lambda key=key: field.move("Ann", "Wren", 2, 2, scene=key)) for key in (lair, "none")}) == 1
    assert field.hears("Gwen", "Ann", "beacon", scene=lair, x=1, y=1) is None


def test_a_token_shows_only_the_numbers_that_its_viewer_may_know(field):
    field.place("Ogre", 3, 3)
    field.do("Gwen", "start_encounter", [6, 6], characters=["Wren", "Ogre"])
    field.do("Gwen", "add_condition", characters=["Ogre"], name="Angry")
    ogre, wren = field.tokens("Ann")["Ogre"], field.tokens("Bob")["Wren"]
    assert (ogre["meters"], ogre["health"], ogre["conditions"], ogre["can_move"]) == ([], "Unhurt", ["Angry"], False)
    assert (wren["active"], wren["yours"], wren["initials"], len(wren["meters"])) == (True, False, "W", 1)
    assert field.tokens("Gwen")["Ogre"]["meters"]


def test_hiding_a_character_hides_its_token(field):
    field.place("Ogre", 3, 3)
    field.do("Gwen", "set_exposure", character="Ogre", exposure="hidden")
    assert field.sent("Ann") == [{"kind": "token", "id": field.ids["Ogre"], "value": None}]
    field.move("Gwen", "Ogre", 4, 4)
    assert field.sent("Ann") == []
    field.gm("edit_tokens", characters=["Ogre"], hidden=False)
    assert "Ogre" in field.tokens("Ann")


def test_a_deleted_characters_token_goes_and_comes_back_as_it_was(field):
    field.gm("edit_tokens", characters=["Wren"], hidden=True, size=3)
    before = field.tokens("Gwen")
    field.do("Ann", "delete_character", character="Wren")
    assert set(field.tokens("Gwen")) == {"Tuck"}
    field.do("Ann", "undo")
    assert field.sent("Ann") == []
    assert field.tokens("Gwen") == before


@pytest.mark.parametrize(("kind", "fields"), [("show_scene", {"scene": None}), ("edit_tokens", {"hidden": True})])
def test_a_player_cannot_undo_a_move_that_is_now_out_of_sight(field, kind, fields):
    field.move("Ann", "Wren", 5, 5)
    field.gm(kind, **fields | ({"characters": ["Wren"]} if kind == "edit_tokens" else {}))
    assert field.view("Ann")["action"] is None


def test_the_gms_drawings_and_hindering_ground_stop_at_the_fog(crypt):
    crypt.gm("draw", points=[100, 500, 900, 500, 900, 900])
    crypt.gm("draw", shape="label", points=[900, 500], text="Treasure")
    crypt.gm("draw", shape="label", points=[100, 500], text="Trap", hidden=True)
    crypt.gm("paint_hindering", shape="rect", points=[400, 400, 900, 900])
    assert [drawing["lines"] for drawing in crypt.items("Ann", "drawing").values()] == [[[100, 500, 500, 500]]]
    assert max(crypt.items("Ann", "hindering")[None]["area"][0][::2]) == 500


def test_a_door_out_of_sight_is_no_different_from_none(crypt):
    door = crypt.gm("add_door", points=[900, 0, 900, 100])["door_id"]
    assert crypt.sent("Ann") == []
    assert (
        len({refusal(lambda key=key: crypt.on("Ann", "set_door", door=key, state="open")) for key in (door, "x")}) == 1
    )


def test_a_drag_is_seen_only_for_a_seen_token_over_seen_ground(crypt):
    def heard(name, column):
        return crypt.hears("Ann", "Gwen", "drag", moves=crypt.steps(name, column, 5))

    assert heard("Ogre", 3) is None
    crypt.move("Gwen", "Ogre", 3, 3)
    assert heard("Ogre", 3) == {"moves": crypt.steps("Ogre", 3, 5), "done": False, "name": "Gwen", "yours": False}
    assert heard("Ogre", 9) is None
    assert heard("Wren", 9) is None
    assert crypt.hears("Bob", "Ann", "drag", moves=crypt.steps("Tuck", 3, 5)) is None


def test_a_signal_that_has_been_heard_still_travels_as_it_was_sent(field):
    drag = SIGNAL.validate_python({"type": "drag", "scene": field.scene, "moves": field.steps("Wren", 3, 3)})
    sent = drag.model_dump(mode="json")
    assert drag.frame(field.table, field.seat("Ann"), field.seat("Ann"), OpenMap())
    assert drag.model_dump(mode="json") == sent


def test_the_gms_ruler_is_private_unless_shared(field):
    points = [0, 0, 500, 0]
    assert field.hears("Ann", "Gwen", "ruler", points=points) is None
    assert field.hears("Ann", "Gwen", "ruler", points=points, shared=True)["distance"] == 25


def test_during_a_pause_players_neither_send_nor_get_signals(field):
    assert field.hears("Bob", "Ann", "beacon", x=1, y=2, focus=True)["focus"] is False
    field.tap()
    assert field.hears("Gwen", "Ann", "beacon", x=1, y=2) is None
    assert field.hears("Ann", "Gwen", "beacon", x=1, y=2) is None
    assert field.hears("Gwen", "Gwen", "beacon", x=1, y=2)


def test_a_fight_does_not_name_those_who_are_hidden_or_out_of_sight_until_they_are_seen(crypt):
    crypt.add("Gwen", "Assassin")
    crypt.place("Assassin", 2, 2, hidden=True)
    crypt.do("Gwen", "start_encounter", [6, 6], characters=["Wren", "Ogre"])
    crypt.do("Gwen", "add_combatant", character="Assassin")
    assert crypt.order("Ann") == ["Wren"]
    assert not any(name in str((crypt.view("Ann"), crypt.log("Ann"))) for name in ("Ogre", "Assassin"))
    crypt.gm("set_door", door=crypt.door, state="open")
    assert crypt.order("Ann") == ["Wren", "Ogre"]
    crypt.gm("edit_tokens", characters=["Assassin"], hidden=False)
    assert crypt.order("Ann") == ["Wren", "Ogre", "Assassin"]


def test_tokens_that_the_gm_places_leave_no_gap_where_a_hidden_one_stands(field):
    field.place("Ogre", 10, 5, hidden=True)
    field.gm("remove_tokens", characters=["Tuck"])
    field.place("Tuck", 10, 5)
    assert field.square("Tuck") == (10, 5)


def test_a_health_ring_is_exact_only_for_those_who_may_know_the_numbers(field):
    field.place("Ogre", 3, 3)
    assert "health_share" not in field.tokens("Gwen")["Ogre"]
    field.do("Gwen", "edit_character", character="Ogre", field="max_hp", value=10)
    [meter] = field.character("Ogre").sheet.meters()
    for left, rough in ((meter.maximum - 1, 0.75), (1, 0.35), (0, 0)):
        field.do("Gwen", "edit_character", character="Ogre", field=meter.id, value=left)
        shares = [field.tokens(who)["Ogre"]["health_share"] for who in ("Gwen", "Ann")]
        assert shares == [pytest.approx(left / meter.maximum, abs=0.001), rough]
