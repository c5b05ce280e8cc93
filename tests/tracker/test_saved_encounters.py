"""A saved encounter starts with today's heroes, and with its opponents as they were saved."""

from dataclasses import replace

import pytest

from app.features.characters.model import Character
from app.features.desk.views import desk_view
from app.features.encounters.model import Encounter
from app.features.tracker.model import SavedEncounter
from app.rules import Refusal
from tests.support.plays import hurt

OPPONENTS = ("Bandit 1", "Bandit 2", "Shade")


@pytest.fixture
def game(percentile):
    percentile.add_opponents("2 x Bandit")
    hurt(percentile, "Bandit 2", 1)
    percentile.do("Gwen", "save_encounter", name="Ambush", characters=["Oda", *OPPONENTS])
    return percentile


def start(game, **fields):
    game.do("Gwen", "start_encounter", saved=next(iter(game.table.all(SavedEncounter))), **fields)


def opponents(game):
    return [replace(game.character(name), position=0) for name in OPPONENTS]


def rout(game):
    hurt(game, "Oda", 2)
    hurt(game, "Bandit 1", 99)
    hurt(game, "Bandit 2", 2)
    game.do("Gwen", "set_exposure", character="Shade", exposure="shown")
    game.do("Gwen", "end_encounter", clear=True)


def test_a_second_start_brings_back_the_wounded_the_deleted_and_the_hidden(game):
    start(game)
    first, order = opponents(game), game.order("Ann")
    rout(game)
    assert desk_view(game.table, game.seat("Gwen"))["saved"][0]["names"] == ["Oda", *OPPONENTS]
    start(game)
    assert (opponents(game), game.order("Ann")) == (first, order)
    assert game.meters("Oda")["body"] == 8


def test_so_does_a_first_start_if_they_have_fought_in_another_fight(game):
    game.do("Gwen", "start_encounter", characters=["Oda", *OPPONENTS])
    first = opponents(game)
    rout(game)
    start(game)
    assert opponents(game) == first


def test_one_undo_takes_the_second_start_back(game):
    start(game)
    rout(game)
    before = game.state()
    start(game)
    game.do("Gwen", "undo")
    assert game.state() == before


def test_an_opening_blow_before_the_first_start_stands(game):
    hurt(game, "Bandit 1", 2)
    left = game.meters("Bandit 1")
    start(game)
    assert game.meters("Bandit 1") == left


def test_edits_to_a_sheet_are_kept(game):
    start(game)
    rout(game)
    game.do("Gwen", "edit_character", character="Bandit 2", field="armour", value="heavy")
    start(game)
    assert game.character("Bandit 2").sheet.armour == "heavy"


def test_an_opponent_who_has_joined_the_party_is_left_as_it_is(game):
    start(game)
    rout(game)
    game.do("Gwen", "give_character", character="Shade", seat="Cy")
    start(game)
    assert game.character("Shade").shown


def test_one_saved_by_an_earlier_version_remembers_its_opponents_from_its_next_start(game):
    [saved] = game.table.all(SavedEncounter).values()
    game.table = game.table.with_record(replace(saved, opponents={}))
    start(game)
    rout(game)
    start(game)
    assert (game.character("Bandit 1").sheet.health(), game.character("Shade").exposure) == ("Unhurt", "hidden")


def test_the_deleted_come_back_only_if_there_is_room(game):
    start(game)
    rout(game)
    game.world = replace(game.world, limits=replace(game.world.limits, max_characters=len(game.table.all(Character))))
    with pytest.raises(Refusal, match="limit"):
        start(game)


def test_with_nobody_named_every_hero_who_is_here_now_joins(game):
    game.add("Cy", "Latecomer")
    game.do("Gwen", "set_away", character="Sparrow", away=True)
    start(game)
    assert {game.table.all(Character)[key].name for key in game.table.one(Encounter).members} == {
        "Oda",
        "Latecomer",
        *OPPONENTS,
    }


def test_a_fight_with_one_of_its_opponents_takes_back_no_preparation(game):
    game.do("Gwen", "start_encounter", characters=["Oda", "Bandit 1"])
    hurt(game, "Bandit 1", 2)
    game.do("Gwen", "end_encounter", peril="recover")
    game.do("Gwen", "delete_character", character="Bandit 2")
    left = game.meters("Bandit 1")
    start(game)
    assert (game.meters("Bandit 1"), game.ids["Bandit 2"] in game.table.all(Character)) == (left, False)


@pytest.mark.parametrize("when", ["before the first fight", "between fights"])
def test_an_opponent_that_the_gm_has_hidden_since_stays_hidden(game, when):
    if when == "before the first fight":
        game.do("Gwen", "set_exposure", character="Bandit 2", exposure="hidden")
    start(game)
    game.do("Gwen", "end_encounter")
    exposure = "hidden" if when == "between fights" else "shown"
    game.do("Gwen", "set_exposure", character="Bandit 2", exposure=exposure)
    start(game)
    assert game.character("Bandit 2").exposure == "hidden"
