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

from app.engine import Transaction
from app.features.characters.model import Character
from app.features.encounters import turn_budget
from app.features.encounters.model import Encounter, Spent
from app.rules import Refusal, Stale
from app.systems import SYSTEMS
from tests.custom.games import LANTERNS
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
    has_turns = True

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
        able = {c.id for c in members if c.exposure == "shown" and not c.away and not self.is_out(c)}
        return able - set(encounter.surprised) if number == 1 else able

    def is_out(self, character):
        return character.sheet.dead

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
        left = {key for key, used in spent.items() if used != Spent() and key not in ready}
        acted = self.tally.acted | (left if self.has_turns else set())
        over = self.has_turns and self.able() and ready <= acted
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
        if not self.has_turns:
            return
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


ORDERS = {
    "typed": {"order": "typed"},
    "typed, lowest first": {"order": "typed", "lowest_first": True},
    "rolled once": {"order": "rolled"},
    "rolled once by the players": {"order": "rolled", "players_roll": True},
    "rolled each round by the players": {"order": "rolled", "each_round": True, "players_roll": True},
    "rolled each round": {"order": "rolled", "each_round": True, "lowest_first": True},
    "sides": {"order": "sides", "first": "opponents"},
    "rolled sides": {"order": "sides", "first": "rolled"},
    "picked": {"order": "picked"},
    "none": {"order": "none"},
}


class FightInAnyGame(Fight):
    """It starts in any of the turn orders, and the GM changes between them."""

    def __init__(self):
        super().__init__("custom", None)
        self.game.do("Gwen", "load_game", text=LANTERNS)

    @initialize(
        seed=st.integers(0, 999),
        listed=st.permutations(list(CAST)),
        surprised=st.lists(names, max_size=1),
        order=st.sampled_from(list(ORDERS)),
    )
    def start(self, seed, listed, surprised, order):
        self.chance.seed(seed)
        self.game.do("Gwen", "edit_game", **self.change_to(order))
        self.game.do("Gwen", "start_encounter", characters=listed[:4], surprised=surprised)

    def change_to(self, order):
        usual = dict.fromkeys(("each_round", "players_roll", "lowest_first", "first"))
        return {"part": "turns", "values": usual | ORDERS[order]}

    @property
    def has_turns(self):
        return self.game.table.system.turns.has_turns

    def is_out(self, character):
        return character.sheet.opponent and character.sheet.depleted

    def send_in_mid_turn(self, kind, fields, who="Gwen"):
        """Only at the top of a round may it take the turn from whoever has it."""
        before = self.game.table.one(Encounter)
        self.send(kind, fields, who)
        if before.active and self.has_turns and (before.turn or before.spent[before.active] != Spent()):
            assert self.game.table.one(Encounter).active == before.active

    @rule(order=st.sampled_from(list(ORDERS)))
    def change_the_order(self, order):
        self.send_in_mid_turn("edit_game", self.change_to(order))

    @precondition(lambda self: self.game.table.system.turns.keeps_initiative)
    @rule(name=names, number=st.none() | st.integers(-1, 6))
    def type_initiative(self, name, number):
        self.send_in_mid_turn("set_initiative", {"character": name, "initiative": number})

    @precondition(lambda self: self.game.table.system.turns.picks_within_rank)
    @rule(name=names)
    def go_first(self, name):
        self.send("go_first", {"character": name})

    @precondition(lambda self: not self.has_turns)
    @rule()
    def count_a_round(self):
        self.send("next_round", {"round": self.game.round}, tally=lambda t: Tally(t.round + 1, ended=t.ended))

    @rule(name=names, by=st.sampled_from([-20, 5]))
    def strike_down(self, name, by):
        self.send("adjust_meter", {"character": name, "meter": "health", "by": by})

    @rule(name=names, ally=st.booleans())
    def change_sides(self, name, ally):
        self.send("set_side", {"character": name, "ally": ally})

    @precondition(lambda self: self.game.active)
    @rule()
    def act(self):
        """A step on the map is all that such a game counts. It is made here with no map, and so with no undo step."""
        tx = Transaction(self.game.table, self.game.world)
        turn_budget.walk(tx, self.game.table.one(Encounter).active, 0.1)
        self.game.table = tx.outcome().table
        self.past.clear()
        self.future.clear()

    @invariant()
    def the_rows_show_the_kept_numbers(self):
        if self.game.table.system.turns.keeps_initiative:
            assert all(row["initiative"] == row["typed"] for row in self.game.tracker()["order"])

    @invariant()
    def nobody_is_up_without_turns(self):
        if not self.has_turns:
            tracker = self.game.tracker()
            assert (tracker["round"], tracker["active"], tracker["outside"]) == (self.tally.round, None, [])
            assert [row["id"] for row in tracker["order"]] == list(self.game.table.one(Encounter).members)


def test_the_same_holds_in_every_order_of_a_defined_game_and_across_changes_of_order():
    run_state_machine_as_test(FightInAnyGame, settings=settings(max_examples=25, stateful_step_count=40))
