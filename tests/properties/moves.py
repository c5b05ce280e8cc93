"""Random commands of every type, mostly legal, for the table as it stands.

A new command needs a method of its name here, returning its fields. If it is seldom accepted, see `deck.LEAD_UP`.
A method such as `rest_in_custom` takes the place of `rest` in that game.
"""

from app.features.encounters.model import Encounter
from app.features.rolls.model import RollRequest, Task
from app.features.safety.model import Safety
from app.features.tracker.model import SavedEncounter
from app.i18n import LANGUAGES
from tests.properties.area_moves import AreaMoves
from tests.properties.campaign_moves import CampaignMoves
from tests.properties.character_moves import CharacterMoves
from tests.properties.clock_moves import ClockMoves
from tests.properties.custom_moves import CustomMoves
from tests.properties.folder_moves import FolderMoves
from tests.properties.game_moves import GameMoves
from tests.properties.journal_moves import JournalMoves
from tests.properties.loot_moves import LootMoves
from tests.properties.picking import WORDS, Picking
from tests.properties.prop_moves import PropMoves
from tests.properties.saved_roll_moves import SavedRollMoves
from tests.properties.seat_moves import SeatMoves
from tests.properties.sound_moves import SoundMoves
from tests.properties.story_moves import StoryMoves
from tests.properties.table_moves import TableMoves

ABOUT_A_ROLL = ("reveal_roll", "judge_roll", "amend_roll", "delete_entry")
"""These need the log's `rolls`."""


class Moves(
    GameMoves,
    CampaignMoves,
    CharacterMoves,
    ClockMoves,
    CustomMoves,
    FolderMoves,
    JournalMoves,
    PropMoves,
    AreaMoves,
    LootMoves,
    SavedRollMoves,
    SeatMoves,
    SoundMoves,
    StoryMoves,
    TableMoves,
):
    def make(self, kind):
        own = getattr(self, f"{kind}_in_{self.table.system.id}", None)
        return {"type": kind, **(own or getattr(self, kind))()}

    def say(self):
        text = self._any(["{}", "{}", "/me {}", "/ooc *{}*", "/as Tom {} [[2d6]]", "{} [[d6]] [[A page]]"])
        speaker = self._any([{}, {}, self._character(), {"narrator": True}, {"name": self._word()}])
        listeners = self._any([None, None, "gm", self._seat(), [self._seat(), self._seat()]])
        return {"text": text.format(self._word()), "to": listeners, **speaker}

    def roll(self):
        target, sheet = self._sheet()
        named = target | {"expression": f"2d6+@{self._any(sheet.stats)}{self._any(['', '+0>=8'])}"}
        plain = {"expression": self._any(["2d6+1 sneak", "4d6kh3", "d20>=11", "3x 2W6"])}
        return self._any([plain, plain, named]) | {"visibility": self._visibility()}

    def check(self):
        target, sheet = self._sheet()
        picks = self._picks(sheet.choices())
        return target | {"stat": self._any(sheet.stats), "picks": picks, "visibility": self._visibility()}

    def oppose(self):
        return {"stats": dict.fromkeys(self._several(3), self._stat()), "overrule": True}

    def ask_for_roll(self):
        picks = self._picks(self.table.system.referee.ask_choices)
        asked = {"stat": self._stat(), "picks": picks, "reason": self._word(), "visibility": self._visibility()}
        return asked | {"characters": self._several(), "stand_in": self._any([None, self._stat()])}

    def answer_ask(self):
        ask = self._any(self.table.all(RollRequest).values(), None)
        return {"ask": ask.id, "character": ask.character} if ask else {"ask": "none", "character": "nobody"}

    def cancel_ask(self):
        return {"ask": self._any(self.table.all(RollRequest))}

    def reveal_roll(self):
        return self._roll("can_reveal")

    def judge_roll(self):
        return self._roll("can_judge") | {"reading": self._any(["failure", "cost", "success"])}

    def amend_roll(self):
        return self._roll("can_amend") | {"ruling": self._any([None, "success", "failure"])}

    def add_character(self):
        example = self._any([None, *self.table.system.examples])
        return {"name": self._word(), "hidden": self._flag(0.2), "example": example}

    def give_character(self):
        return self._character() | {"seat": None if self._flag(0.2) else self._seat()}

    def set_away(self):
        return self._character() | {"away": self._flag(0.3)}

    def set_exposure(self):
        return self._character(lambda c: c.npc) | {"exposure": self._any(["shown", "unmet", "hidden"])}

    def set_side(self):
        return self._character(lambda c: c.npc) | {"ally": self._flag(), "numbers_shown": self._flag()}

    def set_portrait(self):
        return self._character() | {"picture": self._any([None, "face"])}

    def set_icon(self):
        return self._character() | {"icon": self._any([None, "initials", "bat", "wolf-head"])}

    def set_note(self):
        return self._character() | {"value": self._word()}

    def edit_character(self):
        target, sheet = self._sheet()
        field, value = self._any(sheet.model_dump().items())
        if isinstance(value, dict):
            key = self._any([*value, *WORDS[:2]])
            return target | {"field": field, "key": key, "value": self._any([None, 1, 3, 70])}
        return target | self._any(
            [{"field": field, "value": 2}, {"field": self._any(["name", "notes"]), "value": self._word()}]
        )

    def add_to_sheet(self):
        field = self._any(["weapons", self.table.system.sheet.extra_stats])
        return self._character() | {"field": field, "key": self._word()}

    def adjust_meter(self):
        target, sheet = self._sheet()
        whom = self._any([target, {"characters": self._several()}])
        flags = {"correction": self._flag(0.2), "confirm": True}
        return whom | {"meter": self._any(sheet.meters()).id, "by": self.random.randint(-9, 3)} | flags

    def add_opponents(self):
        name = self._any([self._word(), *self.table.system.opponents])
        return {"name": f"2 x {name}", "hidden": self._flag(0.2), "ally": self._flag(0.2), "join": self._flag()}

    def reinforce(self):
        return {"type": "add_opponents", "name": self._any(self.table.system.opponents), "join": True}

    def save_encounter(self):
        return {"name": self._word(), "characters": self._several()}

    def forget_encounter(self):
        return {"saved": self._any(self.table.all(SavedEncounter))}

    def set_campaign_stat(self):
        return {"name": self._word(), "granted": self._any([None, False, True])}

    def start_encounter(self):
        characters = [*self._several(4), self._someone(lambda character: not character.npc)]
        saved = self._any(self.table.all(SavedEncounter), None)
        named = None if saved and self._flag() else characters
        return {"characters": named, "surprised": self._several(1), "saved": saved}

    def end_encounter(self):
        return {"peril": self._peril(), "opponents_peril": self._any([None, self._peril()]), "clear": self._flag()}

    def remove_combatant(self):
        return {"character": self._member()}

    def set_surprised(self):
        return {"character": self._member(), "surprised": self._flag()}

    def next_turn(self):
        encounter = self.table.one(Encounter)
        if encounter and encounter.unrolled:
            return {"type": "roll_initiative"}
        picked = self._any(encounter.waiting, None) if encounter and self.table.system.turns.picks_next else None
        return {"ending": (encounter and encounter.active) or "nobody", "next": picked}

    def roll_for_the_rest(self):
        return {"type": "roll_initiative"}

    def move_combatant(self):
        return {"character": self._ahead(), "before": self._any([None, self._ahead()]), "keep": self._flag()}

    def add_condition(self):
        duration = self._any([{}, {"rounds": 1}, {"until": self._ahead(), "edge": self._any(["start", "end"])}])
        return duration | {"characters": [self._member(), self._member()], "name": self._word()}

    def remove_condition(self):
        return {"condition": self._any(self.table.one(Encounter).marks if self.table.one(Encounter) else ())}

    def set_turn_timer(self):
        return {"seconds": self._any([0, 30, 60])}

    def pass_time(self):
        return {"seconds": self._any([6, 600]), "confirm": True}

    def travel(self):
        return {"pace": self._any(self.table.system.paces("feet")).name, "distance": 2, "overrule": True}

    def rest(self):
        resting = {"characters": self._several(), "carers": self._several(1)}
        return resting | {"hours": 2, "peril": self._peril(), "opponents_peril": self._peril(), "overrule": True}

    def close_task(self):
        return {"task": self._any(self.table.all(Task))}

    def set_joining(self):
        return {"open": self._flag()}

    def set_house_rule(self):
        rule = self._any(self.table.system.house_rules)
        return {"rule": rule.id, "option": self._any(rule.options)}

    def rename_seat(self):
        return {"name": self._word()}

    def set_language(self):
        return {"language": self._any([None, *LANGUAGES])}

    def set_gm(self):
        return {"seat": self._seat(), "gm": self._flag()}

    def remove_seat(self):
        return {"seat": self._seat()}

    def delete_entry(self):
        return self._roll("id")

    def pause_note(self):
        return self._any([{"text": self._word()}, {"wish": "fade"}])

    def add_boundary(self):
        return {"kind": self._any(["line", "veil"]), "text": self._word(), "now": self._flag(0.7)}

    def remove_boundary(self):
        kind, text = self._any(self.table.one(Safety).boundaries if self.table.one(Safety) else (), ("line", "nothing"))
        return {"kind": kind, "text": text}

    def answer_check_in(self):
        return {"colour": self._any(["green", "yellow", "red"])}

    def gather_stars(self):
        return {"open": not self.table.one(Safety) or self.table.one(Safety).stars is None}

    def add_star(self):
        return {"kind": self._any(["star", "wish"]), "text": self._word()}

    lend_character = give_character
    reissue_link = remove_seat
    delete_character = add_combatant = Picking._character
    x_card = resume = reset_invite = add_display = start_check_in = Picking._nothing
    undo = redo = previous_turn = roll_initiative = Picking._nothing
