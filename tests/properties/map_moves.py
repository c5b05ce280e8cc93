"""Random map commands. See moves.py."""

from app.features.characters.model import Character
from app.features.maps import visibility
from app.features.maps.geometry import areas
from app.features.maps.model import DoorsAndLights, Drawing, Scene, ShownScene, Walls, shown_scene
from tests.properties.picking import Picking

OPENING = ["add_scene", "show_a_scene", "place_everyone", "add_walls", "add_door", "turn_on_sight"]
BUSY = ["move_tokens", "move_tokens", "place_everyone"]
LEAD_UP = {
    "delete_scene": ["add_scene"],
    "duplicate_scene": ["add_scene"],
    "show_scene": ["add_scene"],
    "send_players": ["add_scene", "send_a_player_away", "reinforce", "place_everyone"],
    "set_dark_sight": ["turn_on_own_sight", "place_everyone", "move_tokens"],
    "edit_tokens": ["place_tokens"],
    "remove_tokens": ["place_tokens"],
    "move_walls": ["add_walls"],
    "set_door": ["add_door"],
    "turn_windows_into_doors": ["add_window"],
    "edit_light": ["add_light"],
    "erase": ["draw"],
    "forget_explored": ["turn_on_sight", "place_everyone", "move_tokens"],
}
NO_SCENE = Scene("nothing", 0, "", "grid", 100, 100)
COLUMNS, ROWS = 8, 6


class MapMoves(Picking):
    @property
    def _scene(self):
        return shown_scene(self.table) or next(iter(self.table.all(Scene).values()), NO_SCENE)

    def _here(self, **fields):
        return {"scene": self._scene.id, **fields}

    def _points(self, count):
        return [self.random.randrange(cells * 100) for _ in range(count) for cells in (COLUMNS, ROWS)]

    def _spot(self):
        return dict(zip("xy", self._points(1), strict=True))

    def _placed(self):
        return self._any(token.character for token in self._scene.tokens(self.table))

    def _stroke(self):
        shape = self._any(["brush", "rect", "ellipse", "polygon"])
        return self._here(shape=shape, points=self._points(4 if shape in ("brush", "polygon") else 2))

    def add_scene(self):
        grid = self._any(["square", "hex_rows", "hex_columns", "none"])
        return {"name": self._word(), "columns": COLUMNS, "rows": ROWS, "grid": grid}

    def edit_scene(self):
        fog = {"fog": self._any(["off", "brush", "sight"]), "dark": self._flag(), "sight": self._any(["party", "own"])}
        return self._here(name=self._word(), cell=80, **fog)

    def turn_on_sight(self):
        return self._here(type="edit_scene", fog="sight")

    def show_scene(self):
        return {"scene": self._any(self.table.all(Scene))}

    def show_a_scene(self):
        return {"type": "show_scene", "scene": self._scene.id}

    def send_players(self):
        seat = self._any(seat.id for seat in self.table.players)
        return {"seats": [seat], "scene": self._any([None, *self.table.all(Scene)])}

    def send_a_player_away(self):
        return self.send_players() | {"type": "send_players", "scene": self._any(list(self.table.all(Scene))[-1:])}

    def turn_on_own_sight(self):
        return self.turn_on_sight() | {"sight": "own"}

    def delete_scene(self):
        return {"scene": self._any(list(self.table.all(Scene))[-1:])}

    def place_tokens(self):
        return self._here(characters=self._several(), hidden=self._flag(0.2), **self._spot())

    def place_everyone(self):
        return self._here(type="place_tokens", characters=list(self.table.all(Character)) or ["nobody"], **self._spot())

    def move_tokens(self):
        moves = [{"character": self._placed(), **self._spot()} for _ in range(self._any([1, 1, 3]))]
        return self._here(moves=moves, waypoints=self._points(self._any([0, 0, 2])), snap=self._flag(0.8))

    def edit_tokens(self):
        looks = {"size": self._any([0.5, 1, 2]), "hidden": self._flag(0.3), "light": self._any([0, 3])}
        return self._here(characters=[self._placed()], **looks)

    def set_dark_sight(self):
        return {"characters": self._several(), "cells": self._any([0, 2, 6])}

    def duplicate_scene(self):
        return self._here()

    def remove_tokens(self):
        return self._here(characters=[self._placed()])

    def add_walls(self):
        return self._here(points=self._points(3))

    def move_walls(self):
        return self._here(walls={self._any(Walls.of(self.table, self._scene).segments): self._points(2)})

    def add_door(self):
        return self._here(points=self._points(2), secret=self._flag(0.2))

    def set_door(self):
        door = self._any(DoorsAndLights.of(self.table, self._scene).doors)
        return self._here(door=door, state=self._any(["open", "open", "closed", "locked", "window"]))

    def add_window(self):
        return self.add_door() | {"type": "add_door", "state": "window"}

    def turn_windows_into_doors(self):
        return self._here(state=self._any(["open", "closed"]))

    def add_light(self):
        return self._here(radius=250, **self._spot())

    def edit_light(self):
        return self._here(light=self._any(DoorsAndLights.of(self.table, self._scene).lights), **self._spot())

    def draw(self):
        shape = self._any(["line", "rect", "ellipse", "label"])
        points = self._points({"line": 5, "label": 1}.get(shape, 2))
        return self._here(shape=shape, points=points, text=self._word(), hidden=self._flag(0.2))

    def erase(self):
        # Sorted, since a wall that was cut in secret comes back last.
        things = (self.table.all(Drawing), sorted(Walls.of(self.table, self._scene).segments))
        return self._here(ids=[self._any(list(keys)[-1:]) for keys in things])

    def paint_fog(self):
        return self._stroke() | {"paint": self._any(["reveal", "cover", "clear"])}

    def forget_explored(self):
        return self._here()

    def paint_hindering(self):
        return self._stroke() | {"erase": self._flag(0.2)}


def the_gm_builds_in_private(chance, table, seats):
    """A scene, and on an earlier one all that can be done to a scene, with the heroes' own tokens."""
    steps = [{"type": "add_scene", "name": "Lair", "columns": COLUMNS, "rows": ROWS}]
    for lair in [scene for scene in table.all(Scene).values() if scene.name == "Lair"][-1:]:
        moves = MapMoves(chance, table.with_all(ShownScene, {}).with_all(Scene, {lair.id: lair}))
        kinds = ("place_everyone", "add_walls", "turn_on_sight", "add_light", "add_door", "draw", "paint_fog")
        steps += [{"type": kind, **getattr(moves, kind)()} for kind in kinds]
    return [(seats[0], step) for step in steps]


def lurkers_prowl_the_map(chance, table, seats):
    """Hidden characters walk in plain sight with torches, and the GM makes a private note there."""
    lurkers = [c.id for c in table.all(Character).values() if c.name.startswith("Lurker")][:3]
    moves = MapMoves(chance, table)
    steps = [moves._here(type="draw", points=moves._points(4), hidden=True)]
    if lurkers:
        steps += [
            moves._here(type="place_tokens", characters=lurkers, **moves._spot()),
            moves._here(type="edit_tokens", characters=lurkers, light=5, size=2),
            moves._here(type="move_tokens", moves=[{"character": lurkers[0], **moves._spot()}]),
        ]
    return [(seats[0], step) for step in steps]


def things_come_and_go_behind_the_fog(chance, table, seats):
    """They are taken back, since the party may yet walk there."""
    moves = MapMoves(chance, table)
    vision, (x, y) = visibility.Vision.of(table, moves._scene, None), moves._points(1)
    known = None if vision.known is None else vision.known.whole()
    if any(areas.contains_each(area, [(x, y)], 30)[0] for area in (known, vision.in_sight)) or moves._scene.dark:
        # In the dark, even an unseen wall can rightly cast a shadow.
        return [(seats[0], moves._here(type="draw", points=moves._points(2), hidden=True))]
    near = [x, y, x + 15, y + 10]
    built = (
        {"type": "add_door", "points": near},
        {"type": "add_light", "x": x, "y": y, "radius": 500},
        {"type": "draw", "points": near},
        {"type": "add_walls", "points": near},
    )
    return [(seats[0], step) for step in (*(moves._here(**thing) for thing in built), *[{"type": "undo"}] * len(built))]


SECRETS = (the_gm_builds_in_private, lurkers_prowl_the_map, things_come_and_go_behind_the_fog)
"""For behind_backs.py."""
