import pytest

from app.engine import Transaction
from app.engine.run import run
from app.systems.fast import FAST
from tests.support.sitting import COMMAND, Sitting


class FastTable(Sitting):
    """Ann plays Wren, Bob plays Tuck, and the players know of the GM's Ogre. Each has 20 hit points and no bonus."""

    def __init__(self, dice=None):
        super().__init__(FAST, dice)
        self.dice = dice or self.dice
        for who, name in (("Ann", "Wren"), ("Bob", "Tuck"), ("Gwen", "Ogre")):
            self.add(who, name)
            self.set(name, max_hp=20)
        self.do("Gwen", "set_exposure", character="Ogre", exposure="shown")

    def set(self, name, **fields):
        """Aptitudes have capitals: `set("Wren", Combat=2, armour="light")`."""
        for field, value in fields.items():
            where = {"field": "aptitudes", "key": field} if field[0].isupper() else {"field": field}
            self.do("Gwen", "edit_character", character=name, value=value, **where)

    def arm(self, name, *weapons):
        for weapon in weapons:
            self.do("Gwen", "add_to_sheet", character=name, field="weapons", key=weapon)

    def check(self, stat, dice=(), luck=False, visibility="public", **picks):
        fields = {"stat": stat, "luck": luck, "visibility": visibility, "picks": picks}
        return self.do("Ann", "check", dice, character="Wren", **fields)

    def attack(self, weapon, dice=(), who="Ann", **fields):
        return self.do(who, "fast_attack", dice, **{"character": "Wren", "targets": ["Ogre"], **fields}, weapon=weapon)

    def hurt(self, name, points):
        self.do("Gwen", "adjust_meter", character=name, meter="hp", by=-points)

    def ask(self, stat, who=("Wren",), visibility="public", **picks):
        self.do("Gwen", "ask_for_roll", characters=list(who), stat=stat, picks=picks, visibility=visibility)

    def answer(self, dice=(), who="Ann", **fields):
        ask = self.view(who)["asks"][0]
        return self.do(who, "answer_ask", dice, ask=ask["id"], character=ask["character"], **fields)

    def oppose(self, dice=(), **stats):
        self.do("Gwen", "oppose", dice, stats={self.ids[name]: stat for name, stat in stats.items()})

    def fight(self, *names, dice=(), **fields):
        self.do("Gwen", "start_encounter", dice, characters=list(names), **fields)

    def wait(self, seconds, dice=()):
        self.do("Gwen", "pass_time", dice, seconds=seconds)

    def preview(self, who, dice, kind, **fields):
        """What a preview of the command tells, leaving the table as it is. It takes ids."""
        tx = Transaction(self.table, self.world)
        self.dice.load(*dice)
        run(COMMAND.validate_python({"id": "preview", "type": kind, **fields}), tx, self.seat(who))
        return tx.preview

    def hp(self, name):
        return self.meters(name)["hp"]

    def tags(self, name):
        return self.character(name).sheet.tags()

    def luck(self, name="Wren"):
        return self.character(name).sheet.stat("Luck")

    def last(self, who="Gwen"):
        return self.log(who)[0]

    def card(self, who="Gwen"):
        return self.last(who)["cards"][0]

    def lines(self, who="Gwen"):
        return self.last(who)["text"].splitlines()

    @property
    def clock(self):
        return self.table.campaign.clock


@pytest.fixture
def new_table():
    return FastTable


@pytest.fixture
def t():
    return FastTable()
