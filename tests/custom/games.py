"""Tables that play a game of their own."""

from pathlib import Path

from app.features.rolls.model import DamageOffer
from app.systems import SYSTEMS
from tests.support.sitting import Sitting

LANTERNS = (Path(__file__).parent / "lanterns.toml").read_text(encoding="utf-8")


class CustomTable(Sitting):
    def __init__(self, text=LANTERNS, **more):
        super().__init__(SYSTEMS["custom"], **more)
        if text:
            self.do("Gwen", "load_game", text=text)

    @property
    def game(self):
        return self.table.system.sheet.rules.game

    def change(self, part, **values):
        return self.do("Gwen", "edit_game", part=part, values=values)

    def add_part(self, to, **values):
        return self.do("Gwen", "add_to_game", to=to, values=values)["part_id"]

    def edit(self, name, field, value, who="Gwen", **more):
        self.do(who, "edit_character", character=name, field=field, value=value, **more)

    def fields(self, name, who="Gwen"):
        """What the sheet shows, by id."""
        sections = self.sheet(who, name)["readings"]["sections"].values()
        return {field["id"]: field for section in sections for field in section["fields"]}

    def values(self, name):
        return self.character(name).sheet.named_values()

    def press(self, name, roll, *dice, who="Gwen", **more):
        """Returns the roll's card."""
        self.do(who, "custom_roll", dice, character=name, roll=roll, **more)
        return self.last_roll()["cards"][0]

    def offers(self):
        return [(offer.character, offer.meter, offer.points) for offer in self.table.all(DamageOffer).values()]
