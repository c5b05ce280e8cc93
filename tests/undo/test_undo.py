import pytest

from app.rules import Refusal, Stale
from tests.support.plays import attack, hurt, take_a_step


@pytest.fixture
def game(fast):
    """Robin is acting. Sheriff and Marian follow."""
    fast.do("Gwen", "start_encounter", characters=["Robin", "Marian", "Sheriff"], dice=[6, 6, 1, 1])
    return fast


def write(game, who, text, name="Robin"):
    game.do(who, "edit_character", character=name, field="notes", value=text)


def notes(game, name="Robin"):
    return game.character(name).sheet.notes


@pytest.mark.parametrize(
    ("label", "play"),
    [
        ("Attack (Robin)", lambda game: attack(game, "Ann", "Robin", "Sheriff", dice=[6, 6, 6])),
        ("Damage or healing (Marian)", lambda game: hurt(game, "Marian", 9)),
        ("End of turn (Robin)", lambda game: game.end_turn("Ann", dice=[1])),
        ("Deletion (Robin)", lambda game: game.do("Gwen", "delete_character", character="Robin")),
        ("New opponents", lambda game: game.add_opponents("5 x Bandit", join=True)),
        ("End of the fight", lambda game: game.do("Gwen", "end_encounter", peril="recover")),
    ],
)
def test_undo_says_what_it_will_do_and_restores_all_of_it_and_redo_rolls_nothing(game, label, play):
    game.do("Gwen", "ask_for_roll", characters=["Robin"], stat="Lore")
    game.do("Gwen", "add_condition", characters=["Robin"], name="Blessed")
    if label.startswith("End"):
        hurt(game, "Robin", 8)
    before = game.state()
    play(game)
    after = game.state()
    assert game.view("Gwen")["action_label"] == label
    game.do("Gwen", "undo")
    assert (game.state(), game.view("Gwen")["redo_label"]) == (before, label)
    game.do("Gwen", "redo")
    assert game.state() == after != before


def test_the_roll_stays_in_the_log_marked_and_the_table_is_told(game):
    attack(game, "Ann", "Robin", "Sheriff", dice=[6, 6, 6])
    log = game.log("Cy")
    game.do("Gwen", "undo")
    assert game.log("Cy")[1:] == [log[0] | {"undone": True}, *log[1:]]
    assert game.log("Cy")[0]["text"] == "Gwen undid: Attack (Robin)."


def test_a_double_click_undoes_and_redoes_once(game):
    hurt(game, "Robin", 1)
    hurt(game, "Robin", 2)
    for kind, guard, left in (("undo", "action", 7), ("redo", "redo", 5)):
        action = game.view("Gwen")[guard]
        game.do("Gwen", kind, action=action)
        with pytest.raises(Stale):
            game.do("Gwen", kind, action=action)
        assert game.meters("Robin") == {"hp": left}


def test_something_new_ends_redo(game):
    hurt(game, "Robin", 1)
    game.do("Gwen", "undo")
    hurt(game, "Marian", 1)
    with pytest.raises(Stale, match="nothing to redo"):
        game.do("Gwen", "redo")


def test_what_was_just_redone_is_the_next_to_be_undone(game):
    hurt(game, "Sheriff", 1)
    game.do("Gwen", "undo")
    write(game, "Ann", "Hello")
    game.do("Gwen", "redo")
    assert game.view("Gwen")["action_label"] == "Damage or healing (Sheriff)"


def test_a_player_undoes_and_redoes_their_own_slip_around_what_others_did(game):
    write(game, "Ann", "Oops")
    hurt(game, "Robin", 1)
    write(game, "Bob", "Mine", "Marian")
    game.do("Ann", "undo")
    assert (notes(game), notes(game, "Marian"), game.meters("Robin")) == ("", "Mine", {"hp": 7})
    with pytest.raises(Stale):
        game.do("Bob", "redo")
    game.do("Ann", "redo")
    assert notes(game) == "Oops"


def test_a_player_cannot_undo_a_roll_or_reach_past_it(game):
    take_a_step(game, "Robin", "Ann")
    attack(game, "Ann", "Robin", "Sheriff", dice=[1, 1])
    assert game.view("Ann")["action"] is None
    with pytest.raises(Stale, match="rolled no dice"):
        game.do("Ann", "undo")


def test_a_player_cannot_redo_what_the_gm_undid(game):
    write(game, "Ann", "Oops")
    game.do("Gwen", "undo")
    with pytest.raises(Stale):
        game.do("Ann", "redo")


def test_a_player_takes_back_the_end_of_their_turn_until_the_next_has_acted(game):
    game.end_turn("Ann")
    game.do("Ann", "undo")
    game.end_turn("Ann")
    take_a_step(game, "Sheriff")
    with pytest.raises(Stale):
        game.do("Ann", "undo")


def test_last_rounds_end_of_turn_cannot_be_undone_for_a_second_turn_in_this_one(game):
    game.end_turn("Ann")
    game.finish_round(dice=[6, 6, 1, 1])
    game.end_turn("Gwen")
    with pytest.raises(Stale):
        game.do("Ann", "undo")


@pytest.mark.parametrize("naming", [{"character": "Robin"}, {"characters": ["Robin"]}])
def test_a_borrower_loses_undo_with_the_loan(game, naming):
    game.do("Gwen", "lend_character", character="Robin", seat="Cy")
    game.do("Cy", "adjust_meter", meter="hp", by=-1, **naming)
    game.do("Gwen", "lend_character", character="Robin", seat=None)
    with pytest.raises(Stale):
        game.do("Cy", "undo")


def test_undo_and_redo_never_overwrite_a_later_change(game):
    write(game, "Ann", "One")
    write(game, "Gwen", "Two")
    with pytest.raises(Stale, match="changed again"):
        game.do("Ann", "undo")
    game.do("Gwen", "undo")
    write(game, "Ann", "Three")
    with pytest.raises(Stale, match="changed again"):
        game.do("Gwen", "redo")


def test_the_gm_can_skip_what_can_no_longer_be_undone(game):
    hurt(game, "Sheriff", 1)
    game.do("Bob", "delete_character", character="Marian")
    game.do("Gwen", "remove_seat", seat="Bob")
    with pytest.raises(Refusal) as refusal:
        game.do("Gwen", "undo")
    game.do("Gwen", "undo", **{refusal.value.remedy: True})
    game.do("Gwen", "undo")
    assert game.meters("Sheriff") == {"hp": 6}


def test_a_paragraph_saved_as_it_is_typed_is_one_undo(game):
    write(game, "Ann", "Find the")
    hurt(game, "Sheriff", 1)
    write(game, "Ann", "Find the friar")
    game.do("Ann", "undo")
    assert (notes(game), game.meters("Sheriff")) == ("", {"hp": 5})


def test_the_pause_holds_a_players_undo_and_everyones_redo(game):
    write(game, "Ann", "Oops")
    hurt(game, "Robin", 1)
    game.do("Gwen", "undo")
    game.tap()
    for who, kind in (("Ann", "undo"), ("Gwen", "redo")):
        with pytest.raises(Stale, match="paused"):
            game.do(who, kind)


def test_each_rename_is_an_undo_of_its_own(game):
    scene = game.do("Gwen", "add_scene", name="Old map")["scene_id"]
    for name in ("Dark cave", "Ice cave"):
        game.do("Gwen", "edit_scene", scene=scene, name=name)
    game.do("Gwen", "undo")
    assert [each["name"] for each in game.view("Gwen")["scenes"]] == ["Dark cave"]
