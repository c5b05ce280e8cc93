"""The cast of these tests. Each has 20 in every pool, a Sword and a Pistol, and 50 in any ability not given.

Ada (Ann's, on d100): Combat 60 (+1), Dexterity 70 (+3).
Bo (Bob's, on d20): Combat 60 (+1), Dexterity 60 (+1).
Ogre (the GM's, on d100): Combat 65 (+2), Dexterity 40 (-3).
"""

import pytest

from app.engine import Transaction
from app.engine.run import run
from app.features.rolls.model import RollRequest
from app.systems.percentile import PERCENTILE
from tests.support.sitting import COMMAND, Sitting

PLAYERS = {"Ada": "Ann", "Bo": "Bob", "Ogre": "Gwen"}


class Game(Sitting):
    def edit(self, name, field, value, key=None, part=None):
        self.do("Gwen", "edit_character", character=name, field=field, key=key, part=part, value=value)

    def give(self, name, field, key, **parts):
        self.do("Gwen", "add_to_sheet", character=name, field=field, key=key)
        for part, value in parts.items():
            self.edit(name, field, value, key, part)

    def afflict(self, name, *conditions):
        for condition in conditions:
            self.edit(name, "conditions", True, condition)

    def house_rule(self, rule, option):
        self.do("Gwen", "set_house_rule", rule=rule, option=option)

    def play(self, name, kind, *dice, by=None, **fields):
        """A command for a character, from its own player unless `by` says otherwise."""
        return self.do(by or PLAYERS[name], kind, character=name, dice=dice, **fields)

    def check(self, name, stat, *dice, by=None, luck=False, confirm=False, **picks):
        self.play(name, "check", *dice, by=by, stat=stat, luck=luck, confirm=confirm, picks=picks)
        return self.cards()[0]

    def attack(self, name, target, *dice, weapon="Sword", **fields):
        self.play(name, "percentile_attack", *dice, targets=[target], weapon=weapon, **fields)
        return self.cards()[0]

    def act(self, name, act, **fields):
        self.play(name, "percentile_act", act=act, **fields)

    def answer(self, name, *dice, **fields):
        [ask] = self.table.all(RollRequest)
        self.play(name, "answer_ask", *dice, ask=ask, **fields)

    def amend(self, *dice, **fields):
        self.do("Gwen", "amend_roll", entry=self.log("Gwen")[0]["id"], dice=dice, **fields)

    def fight(self, *dice):
        """Ada opens, and Bo and the Ogre follow unless someone picks otherwise."""
        self.do("Gwen", "start_encounter", characters=list(PLAYERS), dice=dice)

    def preview(self, who, kind, **fields):
        """What the page shows on the button. The game's dice must be able to roll anything."""
        tx = Transaction(self.table, self.world)
        run(COMMAND.validate_python({"id": "preview", "type": kind, **fields}), tx, self.seat(who))
        return tx.preview

    def cards(self, who="Gwen"):
        return self.log(who)[0]["cards"]

    def said(self, who="Gwen"):
        return self.log(who)[0]["text"]

    def tags(self, name):
        return self.character(name).sheet.tags()

    def lost(self, name, pool="body"):
        meter = self.character(name).sheet.meter(pool)
        return meter.maximum - meter.value

    def asks(self, who):
        return self.view(who)["asks"]

    @property
    def clock(self):
        return self.table.campaign.clock


@pytest.fixture
def new_game():
    def make(dice=None):
        game = Game(PERCENTILE, dice)
        for name, combat, dexterity in (("Ada", 60, 70), ("Bo", 60, 60), ("Ogre", 65, 40)):
            game.add(PLAYERS[name], name, Combat=combat, Dexterity=dexterity)
            for pool in ("body", "mind", "spirit"):
                game.edit(name, "maximums", 20, pool)
            for weapon in ("Sword", "Pistol"):
                game.give(name, "weapons", weapon)
        game.edit("Bo", "die", "d20")
        game.do("Gwen", "set_exposure", character="Ogre", exposure="shown")
        return game

    return make


@pytest.fixture
def game(new_game):
    return new_game()
