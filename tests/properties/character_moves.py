"""Random commands that bring characters in, and build them. See moves.py."""

from tests.properties.picking import Picking

LEAD_UP = {}


class CharacterMoves(Picking):
    def import_character(self):
        system = self.table.system
        sheet = self._any([system.sheet(), *(example.sheet for example in system.examples.values())])
        return {"name": self._word(), "sheet": sheet.model_dump(mode="json"), "hidden": self._flag(0.2)}

    def step_stat(self):
        target, sheet = self._sheet()
        field = "aptitudes" if hasattr(sheet, "aptitudes") else "abilities"
        return target | {"field": field, "key": self._any(getattr(sheet, field)), "by": self._any([-5, 1]), "lowest": 0}
