"""An opposed roll between a hero and a character whom the players do not know of."""

import pytest

from tests.support.plays import hurt


def oppose(game, *names, dice, **fields):
    game.do("Gwen", "oppose", stats={game.ids[name]: "Combat" for name in names}, dice=dice, **fields)


@pytest.mark.parametrize("stranger", ["Sheriff", "Assassin"])
@pytest.mark.parametrize(("dice", "verdict"), [([1, 1, 5, 4], "Wins"), ([6, 6, 5, 4], "Loses")])
def test_a_player_sees_their_own_roll_and_nothing_of_the_other(fast, stranger, dice, verdict):
    oppose(fast, stranger, "Robin", dice=dice)
    [card] = fast.log("Ann")[0]["cards"]
    assert (card["title"], card["total"], card["verdict"]) == ("Robin: Combat", 9, verdict)
    assert fast.readers_of(stranger) == ["Gwen"]


def test_likewise_in_percentile(percentile):
    oppose(percentile, "Oda", "Ghoul", dice=[5, 15])
    assert [card["title"] for card in percentile.log("Ann")[0]["cards"]] == ["Oda: Combat"]
    assert percentile.readers_of("Ghoul") == ["Gwen"]


def test_an_overruled_rule_does_not_name_the_other(fast):
    hurt(fast, "Assassin", 9)
    oppose(fast, "Robin", "Assassin", dice=[5, 4, 1, 1], overrule=True)
    assert (fast.log("Ann")[0]["total"], fast.readers_of("Assassin")) == (9, ["Gwen"])


def test_with_no_hero_in_it_the_players_see_nothing(fast):
    fast.do("Gwen", "set_exposure", character="Guard", exposure="shown")
    oppose(fast, "Guard", "Assassin", dice=[5, 4, 1, 1])
    assert fast.readers_of("opposed") == ["Gwen"]
