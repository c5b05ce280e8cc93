"""Random picks from the table as it stands."""

from app.features.characters.model import Character
from app.features.encounters.model import Encounter

WORDS = ["Bandit", "<b>Éowyn</b> & co", "שלום 🎲", '"quoted"', "</hx-partial>"]


class Picking:
    def __init__(self, random, table, rolls=()):
        self.random, self.table, self.rolls = random, table, rolls

    def _any(self, options, otherwise="nothing"):
        options = list(options)
        return self.random.choice(options) if options else otherwise

    def _flag(self, chance=0.5):
        return self.random.random() < chance

    def _word(self):
        return self._any(WORDS)

    def _someone(self, fitting=lambda character: True):
        characters = self.table.all(Character)
        return self._any([key for key in characters if fitting(characters[key])] or characters)

    def _several(self, count=2):
        return [self._someone() for _ in range(count)]

    def _character(self, fitting=lambda character: True):
        return {"character": self._someone(fitting)}

    def _sheet(self, fitting=lambda character: True):
        target = self._character(fitting)
        character = self.table.all(Character).get(target["character"])
        return target, character.sheet if character else self.table.system.sheet()

    def _actor(self):
        """Whoever's turn it is, or else anyone, overruling what stands in the way."""
        active = self.table.one(Encounter) and self.table.one(Encounter).active
        fields, sheet = self._sheet(lambda character: character.id == active)
        return fields | {"overrule": self._flag(0.7)}, sheet

    def _member(self):
        return self._any(self.table.one(Encounter).members if self.table.one(Encounter) else ())

    def _ahead(self):
        encounter = self.table.one(Encounter)
        return self._any([encounter.active, *encounter.waiting] if encounter and encounter.active else [])

    def _seat(self):
        return self._any(self.table.seats)

    def _stat(self):
        return self._any(self.table.system.sheet().stats)

    def _picks(self, choices):
        return {choice.id: self._any(choice.options) for choice in choices if choice.sways}

    def _visibility(self):
        return self._any(["public", "gm", "blind"])

    def _peril(self):
        return self._any(["roll", "stabilise", "recover"])

    def _roll(self, allowing):
        """The newest that allows it."""
        return {"entry": next((roll["id"] for roll in self.rolls if roll[allowing]), "nothing")}

    def _nothing(self):
        return {}
