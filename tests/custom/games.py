"""Tables that play a game of their own."""

import re
from functools import cache
from pathlib import Path

from app.features.rolls.model import DamageOffer
from app.systems import SYSTEMS
from app.systems.custom import from_definition, game_file
from app.systems.custom.definition import Game
from app.systems.custom.trials import try_out
from tests.support.sitting import Sitting

LANTERNS = (Path(__file__).parent / "lanterns.toml").read_text(encoding="utf-8")


@cache
def lanterns_with(words):
    """Lanterns, with `words` after each of its names and texts. Its ids stay."""

    def marked(value, key=""):
        if isinstance(value, dict):
            return {key: marked(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [marked(item) for item in value]
        if key in ("name", "about", "hint"):
            return value + words
        return names.sub(lambda found: f"@{{{found[1]}{words}}}", value) if isinstance(value, str) else value

    names = re.compile(r"@(?!This)(Luck die|\w+)")
    # A total's name is made of two names, which would both need the words.
    game = game_file.as_data(game_file.read(LANTERNS.replace("@Weapons Weight", "@Weapons")))
    return game_file.written(Game.model_validate(marked(game))) if words else LANTERNS


def checked_text(game):
    """What a campaign stores of a game that it loads."""
    try_out(from_definition(text := game_file.stored(game)).sheet)
    return text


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
