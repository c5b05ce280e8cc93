"""A forecast agrees with duels that are solved exactly here, from the rulebooks and with none of the games' code."""

from collections import defaultdict
from itertools import product
from math import sqrt
from random import Random

import pytest

from app.features.forecast.tally import Tally
from app.features.forecast.trial import Trial
from app.systems import SYSTEMS
from tests.forecast.playing import edit, finished, lined_up
from tests.support.sitting import Sitting

RUNS = 10_000
"""Ten times the usual, to catch an error of two points."""


def solved(start, one_round):
    """The chance of each (winner, length). `one_round` yields each next state, or the winner, with its chance."""
    going, endings = {start: 1.0}, defaultdict(float)
    for number in range(1, 101):
        before, going = going, defaultdict(float)
        for state, chance in (each for each in before.items() if each[1] > 1e-10):
            for after, share in one_round(state, number):
                if isinstance(after, str):
                    endings[after, number] += chance * share
                else:
                    going[after] += chance * share
    assert sum(endings.values()) == pytest.approx(1)
    return endings


def assert_agrees(asked, endings):
    random, tally = Random(7), Tally(asked)
    trial = Trial(asked, lambda sides: int(random.random() * sides) + 1, lambda sides: 1)

    def fights():
        for _ in range(RUNS):
            tally.add((yield from trial.fight()))

    for _turn in fights():
        pass
    view = tally.view(done=True)

    def near(chance):
        return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / RUNS) + 2 / RUNS)

    win = sum(chance for (winner, _), chance in endings.items() if winner == "hero")
    mean = sum(number * chance for (_, number), chance in endings.items())
    spread = sqrt(sum((number - mean) ** 2 * chance for (_, number), chance in endings.items()))
    assert 0.2 < win < 0.8
    assert view["win"] == near(win)
    assert view["rounds"] == pytest.approx(mean, abs=4 * spread / sqrt(RUNS))
    # A beaten hero gets no help.
    assert view["death"] == view["party"][0]["fall"] == view["party"][0]["death"] == view["loss"] == near(1 - win)
    for length in view["lengths"]:
        assert length["win"] == near(endings["hero", length["rounds"]])
        assert length["loss"] == near(endings["foe", length["rounds"]])
    usual = finished(asked)
    assert usual["runs"] == 1_000
    assert abs(usual["win"] - win) < 2 * usual["margins"]["win"] < 0.063


def eight_or_more(bonus):
    return sum(a + b + bonus >= 8 for a, b in product(range(1, 7), repeat=2)) / 36


@pytest.mark.parametrize("ambush", [False, True])
def test_a_fast_rpg_duel(ambush):
    """Wren: Combat +2, 8 hit points, a sword, light armour. Ogre: Combat +0, 10 hit points, a polearm."""
    t = Sitting(SYSTEMS["fast"])
    t.add("Ann", "Wren", Combat=2)
    t.add("Gwen", "Ogre")
    edit(t, "Wren", max_hp=8, armour="light", weapons={"Sword": {}})
    edit(t, "Ogre", max_hp=10, weapons={"Polearm": {"weight": "heavy"}})
    by_wren = [(0, 1 - eight_or_more(2)), *((die, eight_or_more(2) / 6) for die in range(1, 7))]
    by_ogre = [(0, 1 - eight_or_more(0))]
    by_ogre += [(total - 2, eight_or_more(0) * (6 - abs(total - 7)) / 36) for total in range(2, 13)]
    first = eight_or_more(2)

    def one_round(state, number):
        for (dealt, p), (taken, q) in product([(0, 1)] if ambush and number == 1 else by_wren, by_ogre):
            wren, ogre = state[0] - taken, state[1] - dealt
            yield "hero" if ogre <= 0 else "foe" if wren <= 0 else (wren, ogre), p * q * first
            yield "foe" if wren <= 0 else "hero" if ogre <= 0 else (wren, ogre), p * q * (1 - first)

    assert_agrees(lined_up(t, "Wren", "Ogre", surprised=["Wren"] * ambush), solved((8, 10), one_round))


def test_a_percentile_duel_with_criticals_and_shock():
    """Both have 10 Body, Constitution 50 and a sword. Oda: Combat 65 (+2). Thug: Combat 55, light armour, and first."""
    t = Sitting(SYSTEMS["percentile"])
    t.add("Ann", "Oda", Combat=65)
    t.add("Gwen", "Thug", Combat=55, Dexterity=60)
    edit(t, "Oda", weapons={"Sword": {}})
    edit(t, "Thug", weapons={"Sword": {}}, armour="light")

    def losses(combat, bonus, armour):
        chances = defaultdict(float, {0: 1 - combat / 100})
        for die in range(1, 11):
            chances[max(0, die + bonus - armour)] += (combat - 5) / 1000
            chances[max(0, 2 * (die + bonus) - armour)] += 5 / 1000
        return chances.items()

    def turn(me, other, my_losses):
        """Each is (Body, in shock). Yields both afterwards, with None for one who has fallen."""
        if me[1]:
            yield (me[0], False), other, 0.5
            yield me, other, 0.5
            return
        for loss, chance in my_losses:
            if loss >= other[0]:
                yield me, None, chance
            elif loss > 5 and not other[1]:
                yield me, (other[0] - loss, True), chance / 2
                yield me, (other[0] - loss, False), chance / 2
            else:
                yield me, (other[0] - loss, other[1]), chance

    by_oda, by_thug = losses(65, 2, 5), losses(55, 0, 0)

    def one_round(state, number):
        for thug, oda, p in turn(state[1], state[0], by_thug):
            if oda is None:
                yield "foe", p
                continue
            for oda_after, thug_after, q in turn(oda, thug, by_oda):
                yield "hero" if thug_after is None else (oda_after, thug_after), p * q

    assert_agrees(lined_up(t, "Oda", "Thug"), solved(((10, False), (10, False)), one_round))
