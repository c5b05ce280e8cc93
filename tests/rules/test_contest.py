"""The chances of an opposed roll, against every way that its dice can fall."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from app.engine import Entry, Transaction
from app.engine.run import run
from app.features.characters.model import Character
from app.rules.contest import winning_chances
from app.systems import SYSTEMS
from tests.support.sitting import COMMAND, Sitting


class Tied(Exception):
    pass


def play(game, faces, **fields):
    left = list(faces)

    def dice(sides):
        if not left:
            raise Tied
        return left.pop(0)

    tx = Transaction(game.table, replace(game.world, dice=dice))
    run(COMMAND.validate_python({"id": "x", "type": "oppose", **fields}), tx, game.seat("Gwen"))
    return tx


def outcomes(game, sides, count, **fields):
    """The share of first throws that Ada wins, and that are tied."""
    tally = Counter()
    for faces in product(range(1, sides + 1), repeat=count):
        try:
            entries = (new for _, new in play(game, faces, **fields).changes.values() if isinstance(new, Entry))
            tally[next(entries).headline.split()[0]] += 1
        except Tied:
            tally["tied"] += 1
    return tally["Ada"] / sides**count, tally["tied"] / sides**count


def test_fast_rpg_shows_each_sides_chance():
    game = Sitting(SYSTEMS["fast"])
    game.add("Ann", "Ada", Cunning=2)
    game.add("Bob", "Bo")
    stats = dict.fromkeys([game.ids["Ada"], game.ids["Bo"]], "Cunning")
    wins, tied = outcomes(game, 6, 4, stats=stats)
    assert play(game, [6, 6, 1, 1], stats=stats).preview_reasons()[0] == f"Ada wins {wins / (1 - tied):.1%}"


def test_in_percentile_luck_is_paid_once_and_counts_for_the_first_throw_only():
    game = Sitting(SYSTEMS["percentile"])
    game.add("Ann", "Ada", Strength=70)
    game.add("Bob", "Bo")
    ada = game.ids["Ada"]
    stats = dict.fromkeys([ada, game.ids["Bo"]], "Strength")
    wins, tied = outcomes(game, 20, 2, stats=stats)
    lucky_wins, lucky_tied = outcomes(game, 20, 3, stats=stats, luck=[ada])
    tx = play(game, [2, 6, 10, 9, 2], stats=stats, luck=[ada])
    assert tx.preview_reasons()[0] == f"Ada wins {lucky_wins + lucky_tied * wins / (1 - tied):.1%}"
    assert tx.table.all(Character)[ada].sheet.meter("spirit").value == 9


def test_equal_entrants_share_what_chance_there_is_that_anyone_wins():
    sure, coin = {1: 0.5, 2: 0.5}, {1: 0.5}
    assert winning_chances([sure] * 3, [sure] * 3) == pytest.approx([1 / 3] * 3)
    assert winning_chances([coin] * 2, [coin] * 2) == pytest.approx([1 / 3] * 2)


def test_an_opposed_roll_is_not_offered_for_amending():
    game = Sitting(SYSTEMS["fast"])
    game.add("Ann", "Ada")
    game.add("Bob", "Bo")
    game.do("Gwen", "oppose", stats=dict.fromkeys([game.ids["Ada"], game.ids["Bo"]], "Lore"), dice=[6, 6, 1, 1])
    assert not game.last_roll()["can_amend"]
