"""A board for throwing things on. A square is 5 feet, so a grenade reaches three squares from where it lands."""

from app.rules import Refusal
from tests.maps.board import Board, centre


class Range(Board):
    """Wren, at (1, 1), has a grenade. Tuck is at (1, 2). Everyone has 30 points to lose."""

    def __init__(self, system, **scene):
        super().__init__(system, **scene)
        self.is_fast = system.id == "fast"
        self.grenade = "Grenade" if self.is_fast else "Thrown grenade"
        self.hit = (6, 6, 4, 5) if self.is_fast else (20, 5)
        """Dice that hit for 9."""
        self.do("Ann", "add_to_sheet", character="Wren", field="weapons", key=self.grenade)
        for name in ("Wren", "Tuck", "Ogre"):
            self._toughen(name)

    def _toughen(self, name):
        field = {"field": "max_hp"} if self.is_fast else {"field": "maximums", "key": "body"}
        self.do("Gwen", "edit_character", character=name, value=30, **field)

    def foe(self, name, column, row, hidden=False):
        self.add("Gwen", name, hidden=hidden)
        self._toughen(name)
        self.place(name, column, row)

    def area(self, column, row, shape="circle", size=16, **more):
        x, y = centre(column, row)
        return {"scene": self.scene, "shape": shape, "size": size, "x": x, "y": y, **more}

    def attack(self, who="Ann", dice=None, **fields):
        usual = {"character": "Wren", "weapon": self.grenade, "dice": self.hit if dice is None else dice}
        try:
            return self.do(who, f"{self.table.system.id}_attack", **usual | fields)
        except Refusal:
            self.dice.faces.clear()
            raise

    def throw(self, column, row, **fields):
        return self.attack(area=self.area(column, row), **fields)

    def arm(self, name, weapon, **parts):
        self.do("Gwen", "add_to_sheet", character=name, field="weapons", key=weapon)
        for part, value in parts.items():
            self.do("Gwen", "edit_character", character=name, field="weapons", key=weapon, part=part, value=value)

    def lost(self, *names):
        return [30 - next(iter(self.meters(name).values())) for name in names]

    def aiming(self, who, area, **more):
        return self.hears(who, who, "aiming", area=area, **more)

    def inside(self, who, area):
        names = {key: name for name, key in self.ids.items()}
        return [names[key] for key in self.aiming(who, area)["inside"]]

    def read(self, who):
        """The newest roll, as they read it."""
        return next(entry for entry in self.log(who) if entry["kind"] == "roll")["text"]

    def wall(self, *points):
        self.gm("add_walls", points=list(points))
        self.gm("edit_scene", fog="sight")
