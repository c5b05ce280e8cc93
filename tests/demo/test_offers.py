"""Heroes that wait for whoever joins."""

import pytest

from app.rules import Forbidden, Missing, Stale
from app.systems import SYSTEMS
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    game = Sitting(SYSTEMS["fast"])
    game.add("Gwen", "Wren")
    return game


def test_the_first_to_take_an_offered_hero_plays_it_even_in_a_pause(game):
    game.tap()
    with pytest.raises(Missing):
        game.do("Ann", "take_character", character="Wren")
    with pytest.raises(Forbidden):
        game.do("Ann", "offer_character", character="Wren")
    game.do("Gwen", "offer_character", character="Wren")
    game.do("Ann", "take_character", character="Wren")
    with pytest.raises(Stale, match="not free"):
        game.do("Bob", "take_character", character="Wren")
    assert game.sheet("Ann", "Wren")["yours"]


def test_an_opponent_or_a_removed_players_hero_is_not_for_the_taking(game):
    game.do("Gwen", "set_exposure", character="Wren", exposure="shown")
    game.add("Cy", "Tuck")
    game.do("Gwen", "remove_seat", seat="Cy")
    for name in ("Wren", "Tuck"):
        with pytest.raises(Stale, match="not free"):
            game.do("Ann", "take_character", character=name)
