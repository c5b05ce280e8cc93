"""Random play that is dense in fights, falls, undoing, amending and going back a turn. It needs no server."""

import random
from collections import Counter
from typing import NamedTuple

from app.engine import Entry, Table, Transaction, UndoStep
from app.engine.run import run
from app.engine.undo.steps import UndoHistory
from app.features.characters.model import Character
from app.features.desk.views import amendment_view
from app.rules import Refusal
from app.systems import SYSTEMS
from tests.custom.games import LANTERNS
from tests.properties.moves import Moves
from tests.support.sitting import COMMAND, Sitting

_WEIGHTS = {
    "strike": 12,
    "next_turn": 12,
    "previous_turn": 4,
    "undo": 6,
    "redo": 3,
    "amend": 6,
    "amend_a_killing": 3,
    "lucky_check": 2,
    "wound": 3,
    "start_fight": 3,
    "answer_ask": 2,
    "end_encounter": 0.5,
    "show_scene": 0.5,
    **dict.fromkeys(("judge_roll", "reveal_roll", "check", "ask_for_roll", "pass_time", "rest"), 1),
    **dict.fromkeys(("move_combatant", "remove_combatant", "add_combatant", "rearm", "reinforce"), 0.7),
}
_OWN_WEIGHTS = {
    "custom": {"edit_character": 2, "rename_in_game": 0.5, "edit_game": 0.5, "lucky_check": 0, "amend_a_killing": 0},
    "fast": {"fast_move": 1, "fast_aid": 2, "fast_teamwork": 1, "fast_grant_level": 1},
    "percentile": {
        **dict.fromkeys(("percentile_act", "percentile_work"), 3),
        **dict.fromkeys(("percentile_aid", "percentile_effect", "percentile_call_for_save", "knock_prone"), 1),
    },
}


class Step(NamedTuple):
    """A command that was accepted."""

    command: dict
    before: Table
    after: Table
    entries: list[Entry]


class SecondThoughts(Moves):
    def _actor(self):
        fields, sheet = super()._actor()
        return fields | {"overrule": self._flag(0.1)}, sheet

    def strike(self):
        fields = self.attack() | {"luck": self._flag(0.15)}
        if self.table.system.id == "percentile":
            return fields | {"special": self._any([None, None, None, "Ablaze", "Prone", "Stunned"])}
        targets = list(dict.fromkeys(self._several(self._any([1, 2, 3]))))
        return fields | {"targets": targets, "shares": [self.random.randint(1, 3) for _ in targets]}

    def strike_in_custom(self):
        return self.attack_in_custom()

    def lucky_check(self):
        return self.check() | {"type": "check", "luck": True}

    def wound(self):
        return self.make("adjust_meter") | {"confirm": self._flag()}

    def rearm(self):
        return self._character() | {"type": "edit_character", "field": "armour", "value": self._any(["none", "light"])}

    def start_fight(self):
        return {"type": "start_encounter", "characters": self._several(6)}

    def amend(self):
        amendable = [roll for roll in self.rolls if roll["can_amend"]][:8]
        change = self._any(
            [
                {"ruling": self._any([None, "success", "failure", "failure"])},
                {"picks": {"difficulty": self._any(["easy", "hard", "extreme"])}},
                {"targets": self._several(1)},
            ]
        )
        if "picks" in change and self.table.system.id == "custom":
            change = {"picks": self._answers()}
        return {"type": "amend_roll", "entry": self._any(roll["id"] for roll in amendable), **change}

    def amend_a_killing(self):
        dead = [character.name for character in self.table.all(Character).values() if character.sheet.dead]
        hits = (roll for roll in self.rolls if roll["can_amend"] and any(c["title"] in dead for c in roll["cards"][1:]))
        return {"type": "amend_roll", "entry": next(hits, {"id": "nothing"})["id"], "ruling": "failure"}


class Game(Sitting):
    def __init__(self, system, seed):
        self.chance = chance = random.Random(seed)
        # Ones come up often, so that people die.
        super().__init__(SYSTEMS[system], lambda sides: 1 if chance.random() < 0.15 else chance.randint(1, sides))
        self.accepted = Counter()
        stats = {"fast": {"Luck": 1, "Combat": 1}, "percentile": {"Combat": 75}, "custom": {}}[system]
        if system == "custom":
            self.do("Gwen", "load_game", text=LANTERNS)
        for who, name in (("Ann", "Robin"), ("Bob", "Marian"), ("Gwen", "Sheriff"), ("Gwen", "Guard")):
            self.add(who, name, **stats)
            if who == "Gwen":
                self.do(who, "set_exposure", character=name, exposure="shown")
        self.do("Gwen", "add_scene", name="Crypt")
        if system == "percentile":
            self.do("Gwen", "percentile_start_task", name="The lock", target=200, interval="round")
        # Undoing the aptitudes would move the maximums, and with them the hit points of the dead.
        self.table = self.table.with_all(UndoStep, UndoHistory())

    def steps(self, count):
        weights = _WEIGHTS | _OWN_WEIGHTS[self.table.system.id]
        for kind in self.chance.choices(list(weights), list(weights.values()), k=count):
            command = SecondThoughts(
                self.chance, self.table, self.rolls() if "amend" in kind or "_roll" in kind else ()
            )
            fields = command.make(kind)
            if step := self.attempt(self.chance.choice(["Ann", "Bob", "Gwen"]), fields) or self.attempt("Gwen", fields):
                self.accepted[fields["type"]] += 1
                yield step

    def rolls(self):
        return [entry for entry in self.log("Gwen") if entry["kind"] == "roll"]

    def attempt(self, who, fields):
        command = COMMAND.validate_python({"id": "command", **fields})
        before, tx = self.table, Transaction(self.table, self.world, self.entries.get(command.subject))
        try:
            run(command, tx, self.seat(who))
        except Refusal:
            return None
        self._adopt(tx)
        return Step(fields, before, self.table, tx.entries)

    def untouched_form(self, entry):
        """What the page sends for an Amend in which nothing was changed, with the targets in any order."""
        form = amendment_view(self.table, self.seat("Gwen"), entry)
        fields = {"picks": {choice["id"]: choice["default"] for choice in form["choices"]}}
        if targets := form["targets"]:
            fields["targets"] = self.chance.sample(targets, len(targets))
        return {"type": "amend_roll", "entry": entry.id, **fields}
