"""Each game's own commands, and the edits that make room for them."""

from app.features.rolls.model import Task
from tests.properties.picking import Picking


class GameMoves(Picking):
    def attack(self):
        fields, sheet = self._actor()
        aim = {"weapon": self._any(sheet.arms), "targets": self._several(1), "picks": {"difficulty": "easy"}}
        return fields | aim | {"type": f"{self.table.system.id}_attack"}

    fast_attack = percentile_attack = attack

    def strike_down(self):
        target, sheet = self._sheet(lambda character: character.sheet.takes_turns)
        return target | {"type": "adjust_meter", "meter": sheet.meters()[0].id, "by": -99}

    def fast_move(self):
        return self._actor()[0] | {"double": self._flag(), "slow": self._flag()}

    def fast_aid(self):
        return self._actor()[0] | {"targets": [self._someone(lambda character: character.sheet.in_peril)]}

    def fast_teamwork(self):
        return {"characters": self._several(3), "stat": self._stat(), "overrule": True}

    def make_an_object(self):
        return self._character() | {"type": "edit_character", "field": "kind", "value": "object"}

    def dent_an_object(self):
        thing = self._character(lambda character: character.sheet.kind == "object")
        return thing | {"type": "adjust_meter", "meter": "hp", "by": -1}

    def fast_repair(self):
        thing = self._character(lambda character: character.sheet.kind == "object" and character.sheet.wounds)
        return thing | {"characters": self._several(), "hours": 2, "overrule": True}

    def fast_grant_level(self):
        return {"characters": self._several()}

    def fast_drain_luck(self):
        return self._character(lambda character: character.sheet.luck > 0)

    def let_players_roll(self):
        return {"type": "set_house_rule", "rule": "initiative", "option": "players"}

    def percentile_act(self):
        return self._actor()[0] | {"act": self._any(["move", "double_move", "evade"])}

    def percentile_aid(self):
        return self.fast_aid() | {"stat": self._stat()}

    def knock_prone(self):
        return self._character() | {"type": "edit_character", "field": "conditions", "key": "Prone", "value": True}

    def percentile_call_for_save(self):
        prone = self._character(lambda character: "Prone" in character.sheet.conditions)
        return prone | {"condition": "Prone", "stat": self._stat()}

    def percentile_effect(self):
        picks = {"evading": self._any(["seen", "seen", "counts", "ignored"])}
        return self._actor()[0] | {"stat": self._stat(), "targets": self._several(1), "pool": "mind", "picks": picks}

    def percentile_start_task(self):
        return {"name": self._word(), "interval": "round"}

    def percentile_work(self):
        return self._actor()[0] | {"task": self._any(self.table.all(Task)), "stat": self._stat()}
