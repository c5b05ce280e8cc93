"""Opponents from a picture: whose sheet they copy, and the fight that they start or join."""

from dataclasses import replace

import pytest

from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.rules import Refusal


@pytest.fixture(autouse=True)
def threes(hall):
    hall.world = replace(hall.world, dice=lambda sides: 3)


def wargs(hall, **more):
    fields = {"name": "2 x Warg", "x": 450, "y": 150, "fight": True} | more
    return hall.gm("add_picture_token", picture=hall.rug, **fields)["character_ids"]


def fighting(hall):
    return {hall.table.get(Character, key).name for key in hall.table.one(Encounter).members}


def test_they_start_a_fight_in_one_step_and_more_join_it(hall):
    before = set(hall.table.all(Character))
    wargs(hall)
    assert fighting(hall) == {"Wren", "Tuck", "Warg 1", "Warg 2"}
    wargs(hall, name="Imp")
    assert fighting(hall) == {"Wren", "Tuck", "Warg 1", "Warg 2", "Imp"}
    for _ in range(2):
        hall.do("Gwen", "undo")
    assert (hall.table.one(Encounter), set(hall.table.all(Character))) == (None, before)


@pytest.mark.parametrize(
    ("off_the_map", "x", "heroes"), [(["Tuck"], 1950, {"Wren"}), (["Wren", "Tuck"], 450, {"Wren", "Tuck"})]
)
def test_with_nobody_near_they_fight_those_on_the_map_or_else_the_whole_party(hall, off_the_map, x, heroes):
    hall.gm("remove_tokens", characters=off_the_map)
    wargs(hall, x=x)
    assert fighting(hall) == {*heroes, "Warg 1", "Warg 2"}


def test_hidden_ones_fight_without_being_met(hall):
    assert not any(hall.table.get(Character, key).is_met for key in wargs(hall, hidden=True))


def test_they_keep_their_name_and_copy_another_sheet(hall):
    [wolf] = hall.do("Gwen", "add_opponents", name="Wolf")["character_ids"]
    first, _second = wargs(hall, like="wolf", fight=False)
    warg = hall.table.get(Character, first)
    assert (warg.name, warg.sheet) == ("Warg 1", hall.table.get(Character, wolf).sheet)
    assert hall.table.one(Encounter) is None
    with pytest.raises(Refusal, match="no opponent called Wyvern"):
        wargs(hall, like="Wyvern")


def test_no_fight_starts_during_a_pause(hall):
    hall.table = hall.table._replace(pause="tap")
    with pytest.raises(Refusal, match="paused"):
        wargs(hall)
