"""Players on different scenes, or each with a sight of their own: what they see, and whom they meet."""

from dataclasses import replace

import pytest

from app.features.characters.model import Character
from app.features.maps.model import DarkSight, Scene, Sight, Whereabouts
from app.features.story.recap import recap_view
from app.features.story.search import index_rows, scopes_of
from app.rules import Missing, Refusal, Stale
from app.systems.fast import FAST
from app.systems.percentile import PERCENTILE
from tests.maps.board import Board, centre
from tests.support.sitting import Sitting


def walled(system):
    board = Board(system)
    # Dice that always miss.
    board.world = replace(board.world, dice=lambda sides: 1 if sides == 6 else 90)
    board.add_display()
    board.gm("add_walls", points=[500, 0, 500, 1000])
    board.door = board.gm("add_door", points=[500, 100, 500, 200])["door_id"]
    board.move("Gwen", "Wren", 7, 1)
    board.gm("edit_scene", fog="sight", sight="own")
    board.place("Ogre", 8, 1)
    return board


@pytest.fixture
def scouting():
    """With own sight, Wren has met the Ogre behind a closed door. Tuck has not, and Cy has no character."""
    return walled(FAST)


@pytest.fixture
def parted(field):
    """Ann has been sent to the Cave, where Wren stands next to the Ogre."""
    field.add_display()
    field.cave = field.do("Gwen", "add_scene", name="Cave")["scene_id"]
    for name, column in (("Wren", 10), ("Ogre", 11)):
        field.place(name, column, 5, scene=field.cave)
    send(field, ["Ann"], field.cave)
    return field


def send(board, names, scene, **more):
    board.do("Gwen", "send_players", seats=[board.ids[name] for name in names], scene=scene, **more)


def showing(board):
    names = ("Gwen", "Ann", "Bob", "Display")
    return [(board.view(name)["showing"] or {"name": None})["name"] for name in names]


def knowers(board, name):
    return [seat.name for seat in board.table.seats.values() if name in board.roster(seat.name)]


def attack(board, who, name, target, **more):
    weapon = next(iter(board.character(name).sheet.arms))
    return board.do(who, f"{board.table.system.id}_attack", character=name, targets=[target], weapon=weapon, **more)


def test_a_player_who_is_sent_has_that_scene_alone(parted):
    assert showing(parted) == ["Field", "Cave", "Field", None]
    assert parted.readers_of("Scene: Cave") == ["Gwen", "Ann"]
    assert "Cave" not in str([parted.view("Bob"), recap_view(parted.entries.values(), parted.seat("Bob"))])
    assert [player["scene"] for player in parted.view("Gwen")["whereabouts"]] == [parted.cave, None, None]
    for who, scene in (("Ann", parted.scene), ("Bob", parted.cave)):
        with pytest.raises(Missing):
            parted.on(who, "draw", scene=scene, points=[1, 1, 9, 9])
        assert parted.hears("Gwen", who, "beacon", scene=scene, x=1, y=1) is None


def test_show_and_take_down_leave_those_who_were_sent(parted):
    inn = parted.do("Gwen", "add_scene", name="Inn")["scene_id"]
    parted.gm("show_scene", scene=inn)
    assert showing(parted) == ["Inn", "Cave", "Inn", None]
    assert parted.readers_of("Scene: Inn") == ["Gwen", "Bob", "Cy"]
    parted.gm("show_scene", scene=None)
    assert showing(parted) == [None, "Cave", None, None]


def test_showing_their_scene_brings_the_party_together(parted):
    parted.gm("show_scene", scene=parted.cave)
    assert showing(parted) == ["Cave"] * 4
    assert parted.character("Ogre").shown
    parted.gm("show_scene")
    assert showing(parted) == ["Field"] * 4


@pytest.mark.parametrize("way", ["brought back", "sent to the table's scene", "scene deleted", "undone"])
def test_a_player_comes_back(parted, way):
    match way:
        case "scene deleted":
            parted.gm("delete_scene", scene=parted.cave)
        case "undone":
            parted.do("Gwen", "undo")
        case _:
            send(parted, ["Ann"], None if way == "brought back" else parted.scene)
    assert showing(parted) == ["Field"] * 4
    assert not parted.table.all(Whereabouts)
    assert knowers(parted, "Ogre") == (["Gwen"] if way == "undone" else ["Gwen", "Ann"])


def test_only_players_are_sent(parted):
    for names, words in ((["Gwen"], "is a GM"), (["Display"], "no such seat"), ([], "Pick who goes")):
        with pytest.raises(Refusal, match=words):
            send(parted, names, parted.cave)


@pytest.mark.parametrize("fields", [{"type": "remove_seat"}, {"type": "set_gm", "gm": True}])
def test_a_seat_that_is_no_longer_a_players_is_nowhere_and_no_witness(parted, fields):
    parted.do("Gwen", fields["type"], seat="Ann", **{name: fields[name] for name in fields if name != "type"})
    assert not parted.table.all(Whereabouts)
    assert not parted.character("Ogre").is_met


def test_each_player_sees_and_remembers_only_their_own_ground(scouting):
    assert [scouting.knows(9, 5, who) for who in ("Ann", "Bob", "Display")] == [True, False, False]
    assert [scouting.knows(2, 8, who) for who in ("Ann", "Bob", "Display")] == [False, True, False]
    assert [set(scouting.tokens(who)) for who in ("Ann", "Bob", "Display")] == [{"Wren", "Ogre"}, {"Tuck"}, set()]
    assert scouting.tokens("Gwen", as_seat=scouting.ids["Bob"]) == scouting.tokens("Bob")
    scouting.do("Gwen", "remove_seat", seat="Ann")
    assert scouting.ids["Ann"] not in [sight.seat_id for sight in scouting.table.all(Sight).values()]


def test_the_gm_is_told_whether_any_player_sees_a_token(scouting):
    assert scouting.tokens("Gwen")["Ogre"]["seen"]
    send(scouting, ["Ann"], scouting.do("Gwen", "add_scene", name="Cave")["scene_id"])
    assert not scouting.tokens("Gwen")["Ogre"]["seen"]


def test_sight_in_the_dark_is_no_light_for_others(scouting):
    scouting.gm("edit_scene", dark=True)
    scouting.move("Gwen", "Tuck", 14, 1)
    scouting.move("Gwen", "Ogre", 10, 1)
    scouting.do("Gwen", "set_dark_sight", characters=["Wren"], cells=4)
    assert ["Ogre" in scouting.tokens(who) for who in ("Ann", "Bob")] == [True, False]
    scouting.gm("edit_tokens", characters=["Wren"], light=4)
    assert "Ogre" in scouting.tokens("Bob")


def test_a_character_is_known_to_those_who_saw_it_and_to_all_once_all_have(scouting):
    assert knowers(scouting, "Ogre") == ["Gwen", "Ann"]
    gms, anns = (next(c for c in scouting.view(who)["characters"] if c["npc"]) for who in ("Gwen", "Ann"))
    assert (gms["exposure"], gms["met_by"]) == ("unmet", ["Ann"])
    assert (anns["exposure"], anns["met_by"], anns["can_edit"], anns["meters"]) == ("shown", [], False, [])
    assert scouting.sheet("Ann", "Ogre") is None
    scouting.move("Gwen", "Tuck", 9, 3)
    assert knowers(scouting, "Ogre") == ["Gwen", "Ann", "Bob"]
    scouting.do("Gwen", "remove_seat", seat="Cy")
    assert knowers(scouting, "Ogre") == ["Gwen", "Ann", "Bob", "Display"]


def test_hiding_takes_a_character_from_its_witnesses_too(scouting):
    scouting.do("Gwen", "set_exposure", character="Ogre", exposure="hidden")
    assert knowers(scouting, "Ogre") == ["Gwen"]
    scouting.do("Gwen", "undo")
    assert knowers(scouting, "Ogre") == ["Gwen", "Ann"]


def test_a_new_player_meets_those_in_sight_on_the_tables_scene(parted):
    parted.add_opponents("Rat")
    parted.place("Rat", 5, 5)
    parted.join("Dee")
    assert knowers(parted, "Rat") == ["Gwen", "Bob", "Cy", "Dee"]


def test_no_number_tells_of_a_namesake_that_only_others_have_met(scouting):
    first, second, third = scouting.add_opponents("3 x Ghoul")
    scouting.place(third, 9, 3)
    scouting.place(second, 2, 3)
    assert [scouting.roster(who)[3 - (who == "Bob") :] for who in ("Ann", "Bob")] == [["Ghoul 1"], ["Ghoul 1"]]
    # Ann's ghoul walks in on Bob, and keeps its name for her.
    scouting.move("Gwen", third, 3, 3)
    assert [scouting.character(name).name for name in (third, second)] == ["Ghoul 1", "Ghoul 2"]
    assert not scouting.character(first).is_met


@pytest.mark.parametrize("system", [FAST, PERCENTILE], ids=lambda system: system.id)
def test_a_scout_fights_what_the_others_have_not_met(system):
    board = walled(system)
    board.do("Gwen", "start_encounter", characters=["Wren", "Ogre", "Tuck"])
    assert set(board.order("Ann")) == {"Wren", "Ogre", "Tuck"}
    assert set(board.order("Bob")) == set(board.order("Display")) == {"Wren", "Tuck"}
    for _turn in range(3):
        if board.active == "Ogre":
            assert [board.tracker(who)["active_name"] for who in ("Ann", "Bob")] == ["Ogre", None]
            attack(board, "Gwen", "Ogre", "Wren")
        elif board.active == "Wren":
            attack(board, "Ann", "Wren", "Ogre")
        else:
            with pytest.raises(Missing, match="no such character"):
                attack(board, "Bob", "Tuck", "Ogre")
        assert "Ogre" not in str(board.view("Bob"))
        board.end_turn()
    board.do("Gwen", "end_encounter")
    assert [entry["visibility"] for entry in board.log("Ann") if entry["kind"] == "roll"] == ["witnesses"] * 2
    assert "Ogre" in board.log("Ann")[0]["text"]
    assert board.readers_of("Ogre") == ["Gwen", "Ann"]
    scopes = {row.scope for entry in board.entries.values() for row in index_rows(entry) if "ogre" in row.words}
    assert [bool(scopes & {*scopes_of(board.seat(who))}) for who in ("Ann", "Bob")] == [True, False]


def test_a_witness_does_not_read_the_numbers_of_a_lent_character(scouting):
    scouting.do("Gwen", "lend_character", character="Ogre", seat="Cy")
    scouting.do("Cy", "check", character="Ogre", stat="Combat")
    assert [scouting.log(who)[0]["total"] is not None for who in ("Cy", "Ann")] == [True, False]


def test_an_amendment_goes_to_the_same_witnesses_and_a_revealed_roll_to_all(scouting):
    attack(scouting, "Ann", "Wren", "Ogre")
    scouting.do("Gwen", "amend_roll", entry=scouting.last_roll()["id"], ruling="success")
    assert scouting.readers_of("Overruled") == ["Gwen", "Ann"]
    assert (scouting.last_roll()["to"], scouting.log("Ann")[0].get("to")) == ("Ann", None)
    scouting.do("Gwen", "reveal_roll", entry=scouting.last_roll()["id"])
    assert "Bob" in scouting.readers_of("Overruled")


def test_an_opposed_roll_reaches_the_heros_player(scouting):
    rolls = iter([6, 6, 1, 1] * 2)
    scouting.world = replace(scouting.world, dice=lambda sides: next(rolls))
    for hero in ("Wren", "Tuck"):
        scouting.do("Gwen", "oppose", stats={scouting.ids[name]: "Combat" for name in ("Ogre", hero)})
    assert scouting.readers_of("Ogre") == ["Gwen", "Ann"]
    assert "Someone unseen" in scouting.log("Bob")[0]["text"]


def test_an_opponent_with_no_token_is_met_by_those_whom_it_fights(parted):
    parted.add_opponents("Bat")
    parted.do("Gwen", "start_encounter", characters=["Wren", "Bat"], dice=[3] * 2)
    assert knowers(parted, "Bat") == ["Gwen", "Ann"]


def test_attacks_are_measured_on_the_scene_that_the_player_is_on(parted):
    parted.world = replace(parted.world, dice=lambda sides: 1)
    # Wren has left a token on the Field, far from this one.
    parted.place("Ogre", 15, 8)
    attack(parted, "Ann", "Wren", "Ogre")
    attack(parted, "Gwen", "Ogre", "Wren")
    with pytest.raises(Refusal, match="feet"):
        attack(parted, "Bob", "Tuck", "Ogre")


def test_a_player_cannot_attack_what_only_a_friend_sees(scouting):
    scouting.do("Gwen", "set_exposure", character="Ogre", exposure="shown")
    with pytest.raises(Refusal, match="Ogre is not in sight"):
        attack(scouting, "Bob", "Tuck", "Ogre")


def test_a_scouts_pings_rulers_and_drawings_stay_on_her_ground(scouting):
    far, near = centre(9, 5), centre(2, 5)
    signals = [("beacon", dict(zip("xy", far, strict=True))), ("ruler", {"points": [*far, *near]}), ("ruler", {})]
    for kind, fields in [*signals, ("drag", {"moves": scouting.steps("Wren", 9, 5)})]:
        assert [bool(scouting.hears(who, "Ann", kind, **fields)) for who in ("Gwen", "Bob")] == [True, False]
    assert scouting.hears("Bob", "Ann", "beacon", x=near[0], y=near[1])
    scouting.on("Ann", "draw", points=[*far, *near])
    (whole,), (part,) = ([*scouting.items(who, "drawing").values()] for who in ("Ann", "Bob"))
    assert (max(whole["lines"][0][::2]), max(part["lines"][0][::2])) == (950, pytest.approx(500, abs=2))


def test_a_player_places_a_token_only_beside_their_own(scouting):
    scouting.add("Cy", "Much")
    with pytest.raises(Refusal, match="places your first token"):
        scouting.on("Cy", "place_tokens", characters=["Much"])
    scouting.add("Bob", "Mule")
    scouting.on("Bob", "place_tokens", characters=["Mule"])
    assert scouting.square("Mule")[0] < 5


def test_a_door_that_shows_someone_to_another_player_can_be_undone(field):
    field.gm("add_walls", points=[500, 0, 500, 1000])
    door = field.gm("add_door", points=[500, 100, 500, 200])["door_id"]
    field.move("Gwen", "Tuck", 4, 0)
    field.gm("edit_scene", fog="sight", sight="own")
    field.place("Ogre", 12, 1)
    field.on("Bob", "set_door", door=door, state="open")
    assert knowers(field, "Ogre") == ["Gwen", "Ann"]
    field.do("Bob", "undo")
    assert knowers(field, "Ogre") == ["Gwen"]


def test_a_player_cannot_undo_on_a_scene_that_they_have_left(parted):
    parted.move("Ann", "Wren", 9, 5, scene=parted.cave)
    send(parted, ["Ann"], None)
    with pytest.raises(Stale):
        parted.do("Ann", "undo")


def test_the_gm_is_asked_before_sharing_sight_or_sending_a_player_to_an_uncovered_map(scouting):
    with pytest.raises(Refusal, match=r"whole map, with \d tokens? that they cannot see"):
        scouting.gm("edit_scene", sight="party", confirm=False)
    copy = scouting.gm("duplicate_scene")["scene_id"]
    send(scouting, ["Bob"], copy, confirm=False)
    with pytest.raises(Refusal, match="most of what the fog hides, with 1 token") as question:
        send(scouting, ["Ann"], copy, confirm=False)
    assert question.value.remedy == "confirm"
    send(scouting, ["Bob"], None, confirm=False)


def test_a_duplicate_is_private_and_unexplored_and_changes_apart(crypt):
    crypt.gm("draw", points=[1, 1, 90, 90])
    crypt.move("Gwen", "Wren", 9, 5)
    crypt.move("Gwen", "Wren", 1, 1)
    original, copy = crypt.scene, crypt.gm("duplicate_scene")["scene_id"]
    assert (crypt.table.all(Scene)[copy].name, crypt.view("Ann")["showing"]["id"]) == ("Field (copy)", original)
    for kind in ("wall", "door", "drawing", "token"):
        assert len(crypt.items("Gwen", kind, scene=copy)) == len(crypt.items("Gwen", kind)) > 0
    crypt.gm("delete_scene")
    crypt.scene = copy
    crypt.gm("show_scene")
    assert (crypt.knows(2, 2), crypt.knows(9, 5)) == (True, False)
    assert len(crypt.table.all(Character)) == len(crypt.tokens("Gwen"))


@pytest.mark.parametrize("slip", [{"sight": "party"}, {"fog": "brush"}, {"fog": "off"}])
def test_a_slip_that_is_undone_hands_nobody_the_scouts_ground(scouting, slip):
    scouting.gm("edit_scene", **slip)
    scouting.do("Gwen", "undo")
    assert [scouting.knows(15, 8, who) for who in ("Ann", "Bob", "Cy")] == [True, False, False]


def test_deleted_characters_leave_room_for_others_sight_in_the_dark():
    table = Sitting(FAST, max_characters=2)
    for _ in range(6):
        table.add("Gwen", "Bat")
        table.do("Gwen", "set_dark_sight", characters=["Bat"], cells=3)
        table.do("Gwen", "delete_character", character="Bat")
    assert len(table.table.all(DarkSight)) <= 3
