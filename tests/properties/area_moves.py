"""Random commands about areas of effect. See moves.py."""

from app.features.areas.model import AreaOfEffect
from tests.properties.map_moves import MapMoves

BUSY = ["attack_an_area"]
LEAD_UP = {"edit_area": ["add_area"], "remove_area": ["add_area"], "attack_an_area": ["take_a_grenade"]}


class AreaMoves(MapMoves):
    def _area(self):
        shape = self._any(["circle", "circle", "cone", "line"])
        return self._here(shape=shape, size=self._any([5, 16]), angle=self.random.randrange(360), **self._spot())

    def add_area(self):
        return {"area": self._area(), "hidden": self._flag(0.2)}

    def edit_area(self):
        return self.remove_area() | self._any([{"area": self._area()}, {"hidden": self._flag()}])

    def remove_area(self):
        return self._here(area_id=self._any(list(self.table.all(AreaOfEffect))[-1:]))

    def take_a_grenade(self):
        return {
            "character": self._actor()[0]["character"],
            "type": "add_to_sheet",
            "field": "weapons",
            "key": "Grenade",
        }

    def attack_an_area(self):
        fields, sheet = self._actor()
        weapon = "Grenade" if "Grenade" in sheet.arms else self._any(sheet.arms)
        aim = {"weapon": weapon, "area": self._area(), "picks": {"difficulty": "easy"}}
        return fields | aim | {"type": f"{self.table.system.id}_attack"}


def the_gm_lays_a_trap(chance, table, seats):
    return [(seats[0], AreaMoves(chance, table).add_area() | {"type": "add_area", "hidden": True})]
