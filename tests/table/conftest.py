import pytest

from app.systems import SYSTEMS
from tests.support.sitting import Sitting


@pytest.fixture
def fast():
    """Robin is Ann's and Marian is Bob's, with 8 hit points each. Nobody has an initiative bonus."""
    game = Sitting(SYSTEMS["fast"])
    game.add("Ann", "Robin", Lore=4)
    game.add("Bob", "Marian", Lore=4)
    game.add("Gwen", "Sheriff", Lore=3)
    game.add("Gwen", "Guard")
    game.add("Gwen", "Assassin", hidden=True)
    return game


@pytest.fixture
def percentile():
    """Oda is Ann's and Sparrow is Bob's."""
    game = Sitting(SYSTEMS["percentile"])
    game.add("Ann", "Oda", Dexterity=50)
    game.add("Bob", "Sparrow", Dexterity=80)
    game.add("Gwen", "Ghoul", Dexterity=60)
    game.add("Gwen", "Shade", hidden=True, Dexterity=99)
    return game


@pytest.fixture(params=["fast", "percentile"])
def fight(request):
    """In each game: A has acted, B is acting, and C and D are waiting."""
    game = request.getfixturevalue(request.param)
    for name in "ABCD":
        game.add("Gwen", name)
    game.do("Gwen", "start_encounter", characters=list("ABCD"))
    game.end_turn()
    return game
