"""A sitting with a scene. Places are given in squares, counted from 0."""

import json

from pydantic import TypeAdapter

from app.engine import Transaction
from app.engine.commands import one_of
from app.engine.run import run
from app.engine.views.broadcast import Broadcast
from app.feature_list import FEATURES
from app.features.maps.model import Scene
from app.features.maps.views.feed import OpenMap
from app.features.maps.visibility import picture_for
from tests.support.sitting import Sitting

SIGNAL = TypeAdapter(one_of(FEATURES.signals))


def centre(column, row):
    return column * 100 + 50, row * 100 + 50


class Board(Sitting):
    """Ann plays Wren and Bob plays Tuck. The players have not met the Ogre, who has no token yet."""

    def __init__(self, system, **scene):
        super().__init__(system)
        for who, name in (("Ann", "Wren"), ("Bob", "Tuck"), ("Gwen", "Ogre")):
            self.add(who, name)
        self.scene = self.do("Gwen", "add_scene", **{"name": "Field", "columns": 20, "rows": 10, **scene})["scene_id"]
        self.gm("show_scene")
        self.place("Wren", 1, 1)
        self.place("Tuck", 1, 2)

    def on(self, who, kind, /, **fields):
        return self.do(who, kind, **{"scene": self.scene, **fields})

    def gm(self, kind, /, **fields):
        return self.on("Gwen", kind, **fields)

    def serve(self, command):
        """One that only the server can send."""
        run(command, tx := Transaction(self.table, self.world), self.seat("Gwen"))
        return self._adopt(tx).answer

    def place(self, name, column, row, **more):
        x, y = centre(column, row)
        self.gm("place_tokens", characters=[name], x=x, y=y, **more)

    def steps(self, name, column, row):
        x, y = centre(column, row)
        return [{"character": self.ids[name], "x": x, "y": y}]

    def move(self, who, name, column, row, **more):
        self.on(who, "move_tokens", moves=self.steps(name, column, row), **more)

    def items(self, who, kind, **watch):
        return {i["id"]: i["value"] for i in OpenMap(**watch).items(self.table, self.seat(who)) if i["kind"] == kind}

    def tokens(self, who, **watch):
        return {token["name"]: token for token in self.items(who, "token", **watch).values()}

    def square(self, name):
        token = self.tokens("Gwen", scene=self.scene)[name]
        return token["x"] / 100 - 0.5, token["y"] / 100 - 0.5

    def ground(self, who="Ann"):
        """What they know of the scene. None is all of it."""
        return picture_for(self.table, self.seat(who), self.table.all(Scene)[self.scene])

    def knows(self, column, row, who="Ann"):
        ground = self.ground(who)
        return ground is None or ground.contains(centre(column, row))

    def sent(self, who):
        """What the last action sent to their map."""
        frame = OpenMap().next_frame(self.changes, self.seat(who))
        return None if frame is None else json.loads(frame)["map"] if frame else []

    def hears(self, who, sender, kind, /, **fields):
        signal = SIGNAL.validate_python({"type": kind, "scene": self.scene, **fields})
        if not signal.is_allowed(self.table, self.seat(sender)):
            return None
        frame = signal.frame(self.table, self.seat(sender), self.seat(who), OpenMap())
        return json.loads(frame)["map"][0]["value"] if frame else None

    def drag(self, who, name, column, row, **more):
        return self.hears(who, who, "drag", moves=self.steps(name, column, row), **more)["measure"]

    def _adopt(self, tx):
        before, outcome = self.table, super()._adopt(tx)
        self.changes = Broadcast(before, outcome.table, outcome.changes)
        return outcome
