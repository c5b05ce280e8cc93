"""Random commands of every type, mostly legal, for the table as it stands."""

from tests.support.sitting import COMMAND_TYPES as TYPES

WORDS = ["Bandit", "<b>Éowyn</b> & co", "שלום 🎲", '"quoted"', "</hx-partial>"]


class Moves:
    """One method for each command. Characters in `avoid` are never picked."""

    def __init__(self, random, table, rolls=(), avoid=()):
        self.random, self.table, self.rolls, self.avoid = random, table, rolls, list(avoid)

    def make(self, kind):
        return {"type": kind, **getattr(self, kind)()}

    def _any(self, options, otherwise="nothing"):
        options = [option for option in options if option not in self.avoid]
        return self.random.choice(options) if options else otherwise

    def _flag(self):
        return self.random.random() < 0.5

    def _character(self):
        return {"character": self._any(self.table.characters)}

    def _sheet(self):
        target = self._character()
        character = self.table.characters.get(target["character"])
        return target, character.sheet if character else self.table.system.sheet()

    def _seat(self):
        return self._any(self.table.seats)

    def _visibility(self):
        return self._any(["public", "gm", "blind"])

    def _ahead(self):
        encounter = self.table.encounter
        return self._any([encounter.active, *encounter.waiting] if encounter and encounter.active else [])

    def say(self):
        return {"text": self._any(WORDS), "to": self._any([None, "gm", self._seat()])}

    def roll(self):
        return {
            "expression": self._any(["2d6+1 sneak", "4d6kh3", "d20>=11"]),
            "visibility": self._visibility(),
        }

    def check(self):
        target, sheet = self._sheet()
        picks = {choice.id: self._any(choice.options) for choice in sheet.check_choices}
        stat = self._any(sheet.readings()["chances"])
        return target | {"stat": stat, "picks": picks, "visibility": self._visibility()}

    def reveal_roll(self):
        return {"entry": self._any(self.rolls)}

    def add_character(self):
        example = self._any([None, *self.table.system.examples])
        return {"name": self._any(WORDS), "hidden": self.random.random() < 0.2, "example": example}

    def give_character(self):
        return self._character() | {"seat": self._any([None, self._seat()])}

    def set_away(self):
        return self._character() | {"away": self.random.random() < 0.3}

    def set_exposure(self):
        return self._character() | {"exposure": self._any(["shown", "unmet", "hidden"])}

    def edit_character(self):
        target, sheet = self._sheet()
        field, value = self._any(sheet.model_dump().items())
        if isinstance(value, dict):
            key = self._any([*value, *WORDS[:2]])
            return target | {"field": field, "key": key, "value": self._any([None, 1, 3, 70])}
        return target | self._any(
            [{"field": field, "value": 2}, {"field": self._any(["name", "notes"]), "value": self._any(WORDS)}]
        )

    def adjust_meter(self):
        target, sheet = self._sheet()
        return target | {"meter": self._any(sheet.meters()).id, "by": self.random.randint(-9, 4)}

    def start_encounter(self):
        return {"characters": [self._any(self.table.characters) for _ in range(4)]}

    def next_turn(self):
        encounter = self.table.encounter
        active = encounter and encounter.active
        return {"ending": active or "nobody", "next": self._any([None, self._ahead()])}

    def move_combatant(self):
        return {"character": self._ahead(), "before": self._ahead()}

    def set_joining(self):
        return {"open": self._flag()}

    def set_house_rule(self):
        rule = self._any(self.table.system.house_rules, None)
        return {"rule": rule.id, "option": self._any(rule.options)} if rule else {"rule": "none", "option": "none"}

    def rename_seat(self):
        return {"name": self._any(WORDS)}

    def set_gm(self):
        return {"seat": self._seat(), "gm": self._flag()}

    def remove_seat(self):
        return {"seat": self._seat()}

    def _nothing(self):
        return {}

    lend_character = give_character
    reissue_link = remove_seat
    delete_character = add_combatant = remove_combatant = _character
    x_card = resume = end_encounter = reset_invite = _nothing


def deck(random, without=()):
    """Every type of command once, and those that keep a table busy several times."""
    busy = [
        "add_character",
        "next_turn",
        "resume",
        "edit_character",
        "start_encounter",
        "add_combatant",
        "check",
    ]
    kinds = [kind for kind in sorted(TYPES) + busy * 2 if kind not in without]
    return random.sample(kinds, len(kinds))
