"""A game with no hit points and no numeric initiative needs nothing that is not in `app.rules`."""

from fractions import Fraction

import pytest

from app.rules import Card, Missing, OddsQuery, Place, Sheet, System, TurnOrder
from tests.support.sitting import Sitting


class Guest(Sheet):
    version = 1
    check_choices = ()

    host: bool = False

    def meters(self):
        return ()

    def with_meter(self, meter, value):
        raise AssertionError("Nobody is hurt at a tea party")

    def check(self, stat, picks, dice):
        return Card(stat, verdict="Charming" if dice(2) == 2 else "Awkward")

    def readings(self):
        return {}


class HostPours(TurnOrder):
    def place(self, combatant, dice):
        return Place(combatant.id), None

    def opener(self, combatants):
        return next((guest for guest in combatants if guest.sheet.host), None)


class CoinToss(OddsQuery):
    def success(self):
        return Fraction(1, 2)


@pytest.fixture
def party():
    party = Sitting(System("tea", "Tea Party", "Manners decide.", Guest, HostPours(), CoinToss))
    party.add("Ann", "Alice")
    party.add("Gwen", "Hare")
    party.add("Gwen", "Hatter")
    party.do("Gwen", "edit_character", character="Hatter", field="host", value=True)
    return party


def test_it_plays_an_encounter(party):
    party.do("Gwen", "start_encounter", characters=["Alice", "Hare", "Hatter"])
    assert party.finish_round() == ["Hatter", "Alice", "Hare"]
    party.add("Bob", "Dormouse")
    party.do("Gwen", "add_combatant", character="Dormouse")
    order = party.view("Ann")["encounter"]["order"]
    assert [(place["initiative"], place["meters"]) for place in order] == [(None, [])] * 4
    assert party.finish_round() == ["Hatter", "Alice", "Hare", "Dormouse"]
    party.do("Gwen", "end_encounter")
    assert party.view("Ann")["encounter"] is None


def test_its_checks_need_no_numbers(party):
    party.do("Ann", "check", character="Alice", stat="Small talk", dice=[2])
    assert (party.log("Bob")[0]["text"], party.log("Bob")[0]["total"]) == ("Small talk: Charming", None)
    assert party.sheet("Ann", "Alice")["sheet"] == {"host": False}


def test_it_has_no_hit_points_to_lose(party):
    with pytest.raises(Missing):
        party.do("Ann", "adjust_meter", character="Alice", meter="hp", by=-1)
