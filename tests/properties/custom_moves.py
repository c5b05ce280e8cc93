"""Random commands for a game that its campaign defines, and its short evening. See moves.py."""

from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.rolls.model import DamageOffer
from app.features.tracker.order import may_go_first
from app.systems.custom import buttons
from app.systems.custom.values import Values
from tests.custom.games import LANTERNS
from tests.custom.random_games import RandomParts, random_sheet_edit
from tests.properties.picking import Picking

GAME_CHANGES = ("add_to_game", "edit_game", "move_in_game", "remove_from_game", "restore_to_game", "load_game")
TURN_COMMANDS = ("set_initiative", "go_first", "next_round")
OPENING = [
    *("load_lanterns", "add_character", "add_character", "add_character", "give_character", "give_character"),
    *("start_encounter", "reinforce", "add_scene", "show_scene", "place_tokens"),
]
SHARED = (
    *("say", "roll", "check", "ask_for_roll", "answer_ask", "reveal_roll", "amend_roll", "save_roll"),
    *("import_character", "edit_character", "add_to_sheet", "adjust_meter", "give_character", "delete_character"),
    *("add_opponents", "set_exposure", "set_side", "save_encounter", "start_encounter", "add_combatant"),
    *("next_turn", "previous_turn", "end_encounter", "rest", "set_house_rule", "move_tokens", "undo", "redo"),
)
"""The table's commands that meet the game's rules. The other games' evenings have the rest."""
BUSY = [*["custom_roll", "edit_character"] * 3, "next_turn", "undo", "rename_in_game", "edit_game", "add_to_game"]
LEAD_UP = {
    "set_initiative": ["type_initiatives", "start_encounter", "set_initiative"],
    "go_first": ["end_fight", "take_turns_by_sides", "start_a_fight_of_two"],
    "next_round": ["start_encounter", "take_no_turns"],
    "deal_damage": ["offer_damage"],
    "decline_damage": ["offer_damage"],
    "restore_to_game": ["remove_from_game"],
    # A request, an offer and a fight are waiting when the game goes, and the rest of the evening needs it back.
    "load_game": ["ask_for_roll", "custom_roll", "load_another_game", "custom_roll", "next_turn"],
}


class CustomMoves(Picking):
    @property
    def _parts(self):
        return RandomParts(self.random, self.table.system.sheet.rules.game)

    def add_to_game(self):
        return self._parts.addition() | {"before": self._any([None, self._parts.part_id()])}

    def edit_game(self):
        return self._parts.edit() | {"confirm": self._flag(0.8)}

    def rename_in_game(self):
        return {"type": "edit_game", **self._parts.renaming()}

    def move_in_game(self):
        parts = self._parts
        return {"part": parts.part_id(), "to": parts.section_id(), "before": self._any([None, parts.part_id()])}

    def remove_from_game(self):
        part = self._any([self._parts.part_id(), self._parts.id_of("text", "roll") or "nothing"])
        return {"part": part, "confirm": self._flag(0.8)}

    def restore_to_game(self):
        return {"part": self._any(each.field.id for each in self._parts.game.removed)}

    def load_game(self):
        return {"text": LANTERNS, "confirm": True}

    def load_lanterns(self):
        return {"type": "load_game", "text": LANTERNS}

    def load_another_game(self):
        game = self._any([{"starting_point": "blank"}, *[{"text": self._parts.file()}] * 2])
        return {"type": "load_game", "confirm": True} | game

    def _order(self, order):
        return {"type": "edit_game", "part": "turns", "values": {"order": order, "first": "heroes"}}

    def type_initiatives(self):
        return self._order("typed")

    def take_turns_by_sides(self):
        return self._order("sides")

    def take_no_turns(self):
        return self._order("none")

    def start_a_fight_of_two(self):
        """Of one side, if there are two."""
        able = [c for c in self.table.all(Character).values() if c.exposure != "hidden" and c.sheet.takes_turns]
        sides = ([c.id for c in able if c.is_opponent == opposing] for opposing in (False, True))
        return {"type": "start_encounter", "characters": max(sides, key=len)[:2]}

    def set_initiative(self):
        return {"character": self._member(), "initiative": self._any([None, *range(-2, 9)])}

    def go_first(self):
        encounter = self.table.one(Encounter)
        return {"character": self._any(may_go_first(self.table, encounter) if encounter else ())}

    def add_combatant_in_custom(self):
        encounter = self.table.one(Encounter)
        outside = (key for key in self.table.all(Character) if encounter and key not in encounter.members)
        return {"character": self._any(outside, None) or self._character()["character"]}

    def next_round(self):
        return {}

    def end_fight(self):
        """Unlike a random `end_encounter`, it deletes nobody."""
        return {"type": "end_encounter"}

    def _answers(self):
        choices = self.table.system.referee.ask_choices
        return {c.id: self._any(c.options or ["-1", "0", "2"]) for c in choices if self._flag()}

    def custom_roll(self):
        fields, sheet = self._actor() if self._flag() else self._sheet()
        button = self._any(buttons.on_sheet(Values(sheet)), None)
        pressed = {"roll": button.roll.id, "item": button.item} if button else {"roll": "nothing"}
        secrecy = self._any(["public", self._visibility()])
        return fields | pressed | {"picks": self._answers(), "targets": self._several(1), "visibility": secrecy}

    def offer_damage(self):
        fields, sheet = self._sheet()
        button = self._any((b for b in buttons.on_sheet(Values(sheet)) if b.roll.damage), None)
        pressed = {"roll": button.key if button else "nothing", "targets": self._several(), "overrule": True}
        return {"type": "custom_roll", **fields, **pressed}

    def decline_damage(self):
        return {"offers": [self._any(self.table.all(DamageOffer)) for _ in range(2)]}

    def deal_damage(self):
        return self.decline_damage() | {"points": self._any([None, None, 0, 4]), "half": self._flag(0.3)}

    def attack_in_custom(self):
        return {"type": "custom_roll", **self.custom_roll()}

    def ask_for_roll_in_custom(self):
        target, sheet = self._sheet()
        asked = {"stat": self._any(sheet.stats), "picks": self._answers(), "visibility": self._visibility()}
        return asked | {"characters": [target["character"]], "reason": self._word()}

    def roll_in_custom(self):
        target, sheet = self._sheet()
        return target | {"expression": f"2d6+@{{{self._any(sheet.named_values())}}}", "visibility": self._visibility()}

    def edit_character_in_custom(self):
        target, sheet = self._sheet()
        if self._flag(0.15):
            return target | self._any([{"field": "full", "value": self._flag()}, {"field": "notes", "value": "Tall"}])
        return target | random_sheet_edit(self.random, sheet)

    def add_to_sheet_in_custom(self):
        return self._character() | {"field": self._parts.id_of("list") or "nothing", "key": self._word()}

    def adjust_meter_in_custom(self):
        meter = self._parts.id_of("meter") or "nothing"
        return {"characters": self._several(), "meter": meter, "by": self.random.randint(-9, 3), "confirm": True}

    def import_character_in_custom(self):
        """Without its notes, since an opponent's are secret."""
        sheet = self._sheet()[1].model_dump(mode="json", exclude={"notes"})
        return {"name": self._word(), "sheet": sheet, "hidden": self._flag(0.2)}
