"""A forecast's fight is the one that real commands play with the same dice, also once it runs from memory."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from app.engine import Transaction
from app.features.encounters.model import Encounter
from app.features.forecast import line_up
from app.features.forecast.trial import Trial
from app.features.rolls.context import RulesContext
from app.features.rolls.model import RollRequest
from app.rules import Place, Refusal, TurnOrder
from app.systems import SYSTEMS
from tests.forecast.playing import edit, lined_up
from tests.support.sitting import Sitting


class Recorded:
    """Seeded dice that note their throws, and can then show them again."""

    def __init__(self, seed):
        self.random, self.throws, self.again = Random(seed), [], None

    def __call__(self, sides):
        if self.again is not None:
            expected, face = self.again.pop(0)
            assert sides == expected
            return face
        self.throws.append((sides, self.random.randint(1, sides)))
        return self.throws[-1][1]


def fast_table(dice, system=SYSTEMS["fast"]):
    t = Sitting(system, dice)
    t.add("Ann", "Robin", example="Robin Hood")
    t.add("Bob", "Tuck", Combat=1, Luck=2)
    edit(t, "Robin", max_hp=9)
    # The shield rules the polearm out.
    edit(t, "Tuck", shield=True, weapons={"Polearm": {"weight": "heavy"}, "Charm": {"aptitude": "Luck"}})
    others = [*t.add_opponents("Wolf", ally=True), *t.add_opponents("2 x Bandit"), *t.add_opponents("Town guard")]
    return t, ["Robin", "Tuck", *others]


def percentile_table(dice):
    t = Sitting(SYSTEMS["percentile"], dice)
    t.add("Ann", "Oda", example="Captain Oda Marsh")
    t.add("Bob", "Sparrow", example="Sparrow")
    others = [name for kind in ("Thug", "Cultist", "Soldier") for name in t.add_opponents(kind)]
    t.do("Gwen", "set_house_rule", rule="evasion", option="dexterity")
    edit(t, "Oda", die="d20", conditions={"Prone": True, "Blinded": True})
    edit(t, "Sparrow", evading=True, conditions={"Stunned": True})
    edit(t, "Soldier", conditions={"Ablaze": True, "Prone": True})
    edit(t, "Thug", conditions={"Immobilized": True})
    return t, ["Oda", "Sparrow", *others]


class SharedDie(TurnOrder):
    """Each side rolls one die, to which each member adds a number of their own."""

    def roller(self, figure):
        return "opponents" if figure.npc and not figure.ally else "party"

    def place(self, figure, dice):
        total = dice(6) + len(figure.name)
        return Place(figure.id, (-total,), total), None


def shared_roller_table(dice):
    return fast_table(dice, replace(SYSTEMS["fast"], turns=SharedDie()))


class ByHand:
    """Plays the stated tactics with the commands that a page would send."""

    def __init__(self, t, names, choose):
        self.t, self.names, self.choose, self.foes = t, names, choose, {}
        self.tactics = t.table.system.tactics

    def standing(self, opponents):
        side = [name for name in self.names if self.t.character(name).is_opponent == opponents]
        return [name for name in side if not self.t.character(name).sheet.depleted]

    def attacks(self, name, foe):
        figures = [self.t.character(each).figure() for each in (name, foe)]
        for figure in figures:
            figure.sheet = figure.sheet.fresh()
        return self.tactics.attacks(RulesContext(Transaction(self.t.table, self.t.world)), *figures)

    def send(self, move):
        with suppress(Refusal):
            self.t.do("Gwen", move.type, **move.model_dump(exclude={"id", "type"}))
            return True
        return False

    def answer_saves(self):
        for ask in self.t.table.all(RollRequest).values():
            self.t.do("Gwen", "answer_ask", ask=ask.id, character=ask.character)

    def act(self, name):
        character = self.t.character(name)
        if character.sheet.depleted or self.t.table.one(Encounter).spent[character.id].action:
            return
        # A GM may act for someone in shock, which the tactics do not.
        able = not getattr(character.sheet, "shock", None)
        for move in self.tactics.before_attacking(character.figure()) if able else ():
            self.send(move)
        foes = [foe for foe in self.standing(not character.is_opponent) if self.attacks(name, foe)]
        if foes and self.foes.get(name) not in foes:
            self.foes[name] = foes[self.choose(len(foes)) - 1]
        if foes and able:
            any(map(self.send, self.attacks(name, self.foes[name])))

    def play(self, most_turns=1_000):
        """Returns who took each turn."""
        turns = []
        while len(turns) < most_turns:
            turns.append(self.t.active)
            self.answer_saves()
            if self.is_over:
                break
            self.act(self.t.active)
            self.answer_saves()
            if self.is_over:
                break
            self.t.end_turn()
        return turns

    @property
    def is_over(self):
        return not (self.standing(True) and self.standing(False))


def forecast_one(trial, dice, choose):
    """One fight's turns, and its sheets as the last turn ended. Then the dice are ready to repeat it."""
    dice.again, choose.again, dice.throws, choose.throws = None, None, [], []
    fight, turns = trial.fight(), []
    try:
        while True:
            turns.append(next(fight).name)
            sheets, thrown = {fighter.name: fighter.sheet for fighter in trial.fighters}, len(dice.throws)
    except StopIteration as end:
        dice.again, choose.again = dice.throws[:thrown], choose.throws
        return turns, sheets, end.value


@pytest.mark.parametrize("make_table", [fast_table, percentile_table, shared_roller_table])
@pytest.mark.parametrize("turns_played", [0, 2, 7])
def test_the_same_dice_give_the_same_fight(make_table, turns_played):
    dice, choose = Recorded(turns_played), Recorded(99)
    t, names = make_table(dice)
    surprised = [names[-2]]
    if turns_played:
        t.do("Gwen", "start_encounter", characters=names, surprised=surprised)
        earlier = ByHand(t, names, choose)
        earlier.play(turns_played)
        # In the middle of a turn, with its action used, and perhaps with a save owed.
        if turns_played % 2:
            earlier.act(t.active)
    asked = line_up.of_running_fight(t.table) if turns_played else lined_up(t, *names, surprised=surprised)
    start, first_round, trial, verdicts = t.table, t.round if turns_played else 1, Trial(asked, dice, choose), set()
    for fight in range(300):
        turns, sheets, ending = forecast_one(trial, dice, choose)
        verdicts.add(ending.verdict)
        if 1 < fight < 295:
            continue
        t.table = start
        if not turns_played:
            t.do("Gwen", "start_encounter", characters=names, surprised=surprised)
        by_hand = ByHand(t, names, choose)
        assert by_hand.play() == turns
        assert {name: t.character(name).sheet for name in sheets} == sheets
        assert dice.again == []
        assert ending.rounds == t.round - first_round + 1
        assert ending.verdict == ("win" if by_hand.standing(False) else "loss")
    assert verdicts == {"win", "loss"}


@pytest.mark.parametrize("by_sides", [False, True])
def test_a_hidden_combatant_gets_the_place_that_showing_it_would_give(by_sides):
    dice, choose, turns = Recorded(3), Recorded(99), SharedDie()
    turns.picks_next = turns.picks_within_rank = by_sides
    t, names = fast_table(dice, replace(SYSTEMS["fast"], turns=turns))
    t.do("Gwen", "start_encounter", characters=names)
    hidden = t.add_opponents("Ox")
    t.table = t.table.with_record(replace(t.character("Ox"), exposure="hidden"))
    fight = t.table.one(Encounter)
    t.table = t.table.with_record(replace(fight, members=(*fight.members, t.ids["Ox"])))
    forecast, _sheets, _ending = forecast_one(Trial(line_up.of_running_fight(t.table), dice, choose), dice, choose)
    t.do("Gwen", "set_exposure", character="Ox", exposure="shown")
    played = ByHand(t, [*names, *hidden], choose).play(len(names) + 1)
    assert "Ox" in played
    assert played == forecast[: len(played)]
