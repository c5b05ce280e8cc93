"""Whatever is done to a fight, nobody gains or loses a turn, and undo restores the exact state."""

from dataclasses import dataclass, replace
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from app.features.characters.model import Character
from app.features.encounters.model import Encounter, Spent
from app.rules import Refusal, Stale
from app.systems import SYSTEMS
from tests.support.plays import harm, punch, step
from tests.support.sitting import Sitting

CAST = {"Robin": "Ann", "Marian": "Bob", "Sheriff": "Gwen", "Guard": "Gwen", "Spy": "Gwen"}
names = st.sampled_from(list(CAST))
MEDDLING = [
    ("add_combatant", {}),
    ("remove_combatant", {}),
    ("delete_character", {}),
    *(("set_away", {"away": away}) for away in (True, False)),
    *(("set_surprised", {"surprised": surprised}) for surprised in (True, False)),
    *(("set_exposure", {"exposure": exposure}) for exposure in ("shown", "hidden")),
    *(("edit_character", {"field": "dead", "value": dead}) for dead in (True, False)),
    *(("give_character", {"seat": seat}) for seat in ("Ann", None)),
]


@dataclass(frozen=True)
class Tally:
    """The score that a careful GM would keep on paper."""

    round: int = 1
    acted: frozenset = frozenset()
    ended: tuple = ()
    """Each turn that has ended: whose it was, and the tally before."""


class Fight(RuleBasedStateMachine):
    def __init__(self, system, house_rule):
        super().__init__()
        self.chance = Random()
        # Loaded towards 1, so that the dying do die.
        self.game = Sitting(SYSTEMS[system], dice=lambda sides: max(1, self.chance.randint(-sides // 3, sides)))
        if house_rule:
            self.game.do("Gwen", "set_house_rule", **house_rule)
        for name, player in CAST.items():
            self.game.add(player, name)
        self.tally, self.past, self.future = Tally(), [], []

    @initialize(seed=st.integers(0, 999), listed=st.permutations(list(CAST)), surprised=st.lists(names, max_size=1))
    def start(self, seed, listed, surprised):
        self.chance.seed(seed)
        self.game.do("Gwen", "start_encounter", characters=listed[:4], surprised=surprised)

    def able(self, number=2):
        encounter = self.game.table.one(Encounter)
        members = (self.game.table.all(Character)[key] for key in encounter.members)
        able = {c.id for c in members if c.exposure == "shown" and not c.away and not c.sheet.dead}
        return able - set(encounter.surprised) if number == 1 else able

    def send(self, kind, fields, who="Gwen", tally=lambda tally: tally):
        """If the command changes anything, it is sent twice, and the tally is brought up to date."""
        state, spent = self.game.state(), self.game.table.one(Encounter).spent
        try:
            self.game.do(who, kind, **fields)
        except Refusal:
            return
        if self.game.state() == state:
            return
        self.past.append((state, self.tally))
        self.future.clear()
        self.tally = tally(self.tally)
        ready = self.able(self.tally.round)
        if kind == "previous_turn" or kind.endswith("_attack"):
            spent = self.game.table.one(Encounter).spent | (
                {fields["character"]: None} if "character" in fields else {}
            )
        # Leaving in the middle of a turn that has been used ends it.
        acted = self.tally.acted | {key for key, used in spent.items() if used != Spent() and key not in ready}
        over = self.able() and ready <= acted
        self.tally = replace(self.tally, round=self.tally.round + bool(over), acted=frozenset() if over else acted)
        if kind not in ("adjust_meter", "fast_move", "percentile_act", "add_condition"):
            self.click_again(who, kind, fields)

    def click_again(self, who, kind, fields):
        state = self.game.state()
        try:
            self.game.do(who, kind, **fields)
        except Refusal:
            return
        assert self.game.state() == state

    @rule(name=names, change=st.sampled_from(MEDDLING))
    def meddle(self, name, change):
        self.send(change[0], change[1] | {"character": name})

    @rule(name=names, before=st.none() | names, keep=st.booleans())
    def reorder(self, name, before, keep):
        self.send("move_combatant", {"character": name, "before": before, "keep": keep})

    @rule(name=names, until=names)
    def mark(self, name, until):
        self.send("add_condition", {"characters": [name], "name": "Blessed", "until": until})

    @rule(name=names)
    def strike_down(self, name):
        self.send(*harm(self.game, name, 10))

    @precondition(lambda self: self.game.table.one(Encounter).unrolled)
    @rule(who=st.sampled_from(["Gwen", "Ann", "Bob"]))
    def roll_initiative(self, who):
        self.send("roll_initiative", {"round": self.game.round}, who)

    @precondition(lambda self: self.game.active)
    @rule(victim=st.none() | names)
    def act(self, victim):
        active = self.game.table.one(Encounter).active
        self.send(*(punch(self.game, active, victim) if victim else step(self.game, active)))

    @precondition(lambda self: self.game.active)
    @rule(picks=st.lists(st.integers(0, 9), min_size=1, max_size=3))
    def end_turns(self, picks):
        for pick in picks:
            if ending := self.game.table.one(Encounter).active:
                options, depth = [None, *self.game.tracker()["pickable"]], len(self.past)
                self.send(
                    "next_turn",
                    {"ending": ending, "round": self.game.round, "next": options[pick % len(options)]},
                    tally=lambda t, ending=ending: Tally(t.round, t.acted | {ending}, (*t.ended, (ending, t))),
                )
                assert len(self.past) == depth + 1

    @precondition(lambda self: self.tally.ended)
    @rule()
    def go_back(self):
        def reopened(tally):
            ending, earlier = next(turn for turn in reversed(tally.ended) if turn[0] in self.able(turn[1].round))
            assert self.game.table.one(Encounter).active == ending
            return earlier

        self.send("previous_turn", {"action": self.game.tracker()["previous"]}, tally=reopened)

    @precondition(lambda self: self.past)
    @rule(steps=st.integers(1, 3))
    def undo(self, steps):
        for _ in self.past[-steps:]:
            self.travel("undo", "action", self.past, self.future)

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.travel("redo", "redo", self.future, self.past)

    def travel(self, kind, guard, towards, behind):
        action = self.game.view("Gwen")[guard]
        behind.append((self.game.state(), self.tally))
        self.game.do("Gwen", kind, action=action)
        with pytest.raises(Stale):
            self.game.do("Gwen", kind, action=action)
        state, self.tally = towards.pop()
        assert self.game.state() == state

    @invariant()
    def everyone_has_one_turn_a_round(self):
        tracker, ready = self.game.tracker("Cy"), self.able(self.tally.round)
        assert tracker["round"] == self.tally.round
        assert sorted(row["id"] for row in tracker["order"] + tracker["unrolled"]) == sorted(ready)
        assert {row["id"] for row in tracker["order"] if row["acted"]} == ready & self.tally.acted
        assert tracker["active"] in (ready - self.tally.acted if ready and not tracker["unrolled"] else {None})


@pytest.mark.parametrize(
    ("system", "house_rule"),
    [
        ("fast", None),
        ("fast", {"rule": "initiative", "option": "players"}),
        ("percentile", None),
        ("percentile", {"rule": "opener", "option": "picked"}),
    ],
    ids=["fast", "players roll", "percentile", "picked opener"],
)
def test_nobody_gains_or_loses_a_turn_and_undo_is_exact(system, house_rule):
    run_state_machine_as_test(
        lambda: Fight(system, house_rule), settings=settings(max_examples=30, stateful_step_count=40)
    )
