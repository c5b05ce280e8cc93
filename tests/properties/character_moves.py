"""Random commands that bring characters in. See moves.py."""

from tests.properties.picking import Picking

LEAD_UP = {}


class CharacterMoves(Picking):
    def import_character(self):
        system = self.table.system
        sheet = self._any([system.sheet(), *(example.sheet for example in system.examples.values())])
        return {"name": self._word(), "sheet": sheet.model_dump(mode="json"), "hidden": self._flag(0.2)}
