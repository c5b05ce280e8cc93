"""A split party: Ann's scout is behind a wall with her own sight, or on another scene. Bob and Cy stay together."""

import random
from typing import NamedTuple

from app.engine import Seat
from app.features.characters.model import Character
from app.features.maps.model import DoorsAndLights, Scene
from tests.maps.board import SIGNAL
from tests.properties.behind_backs import SECRET, is_secret

SPLITS = ("own sight", "two scenes")
# Random map commands keep to the first 800 pixels. The scout's ground is to the right of this wall.
WALL = 1000


class Split(NamedTuple):
    gm: Seat
    ann: Seat
    bob: Seat
    cy: Seat
    hero: str
    """Bob's."""
    scout: str
    scene: str
    """The scout's."""


async def must(night, seat, kind, /, **fields):
    answer = await night.send(seat, {"type": kind, **fields})
    assert isinstance(answer, dict), (kind, answer)
    return answer


async def split_up(night, how):
    """What belongs to the scout gets a secret's id, so that no random command in the open picks it."""
    gm = next(iter(night.table.seats.values()))
    ann, bob, cy = [await night.join(name) for name in ("Ann", "Bob", "Cy")]
    heroes = [(await must(night, seat, "add_character", name=seat.name))["character_id"] for seat in (bob, cy)]
    scene = hall = await _walled_scene(night, gm, "Hall", "own" if how == "own sight" else "party")
    await must(night, gm, "place_tokens", scene=hall, characters=heroes, x=350, y=250)
    await must(night, gm, "show_scene", scene=hall)
    night.begin(f"{SECRET}0")
    scout = (await must(night, ann, "add_character", name="Scout"))["character_id"]
    if how == "two scenes":
        scene = await _walled_scene(night, gm, "Crypt", "party")
        await must(night, gm, "send_players", seats=[ann.id], scene=scene)
    await must(night, gm, "place_tokens", scene=scene, characters=[scout], x=1450, y=250)
    return Split(gm, ann, bob, cy, heroes[0], scout, scene)


async def _walled_scene(night, gm, name, sight):
    scene = (await must(night, gm, "add_scene", name=name, columns=18, rows=6))["scene_id"]
    await must(night, gm, "add_walls", scene=scene, points=[WALL, 0, WALL, 600])
    await must(night, gm, "edit_scene", scene=scene, fog="sight", sight=sight)
    return scene


class Scouting:
    """Each public method makes something happen where only Ann and the GM see it."""

    def __init__(self, night, split, seed):
        self.night, self.split, self.random = night, split, random.Random(seed)

    def _spot(self):
        return {"x": self.random.randrange(WALL + 150, 1750), "y": self.random.randrange(50, 550)}

    def _points(self):
        return [*self._spot().values(), *self._spot().values()]

    def _ghoul(self):
        characters = self.night.table.all(Character).values()
        return self.random.choice([c.id for c in characters if is_secret(c.id) and c.npc])

    async def _here(self, seat, kind, /, **fields):
        return await self.night.send(seat, {"type": kind, "scene": self.split.scene, **fields})

    async def ghouls_appear(self, name="2 x Ghoul", join=False):
        made = (await must(self.night, self.split.gm, "add_opponents", name=name))["character_ids"]
        at = self.night.table.all(Scene)[self.split.scene].token(self.night.table, self.split.scout)
        await self._here(self.split.gm, "place_tokens", characters=made, x=at.x, y=at.y)
        for key in made if join else ():
            await must(self.night, self.split.gm, "add_combatant", character=key)
        return made

    async def the_scout_walks(self):
        moves = [{"character": self.split.scout, **self._spot()}]
        await self._here(self.split.ann, "move_tokens", moves=moves)

    async def the_scout_points(self):
        for fields in (
            {"type": "drag", "moves": [{"character": self.split.scout, **self._spot()}]},
            {"type": "drag", "moves": [{"character": self.split.scout, **self._spot()}], "done": True},
            {"type": "ruler", "points": self._points()},
            {"type": "ruler"},
            {"type": "beacon", **self._spot()},
        ):
            self.night.room.signal(self.split.ann, SIGNAL.validate_python({"scene": self.split.scene, **fields}))

    async def the_scout_draws_and_thinks_again(self):
        await self._here(self.split.ann, "draw", points=self._points())
        if isinstance(await self._here(self.split.ann, "draw", points=self._points()), dict):
            await must(self.night, self.split.ann, "undo")

    async def a_door_opens(self):
        x, y = self._spot().values()
        await self._here(self.split.gm, "add_door", points=[x, y, x + 30, y + 30])
        doors = DoorsAndLights.of(self.night.table, self.night.table.all(Scene)[self.split.scene]).doors
        await self._here(self.split.gm, "set_door", door=[key for key in doors if is_secret(key)][-1], state="open")

    async def a_ghoul_prowls(self):
        await self._here(self.split.gm, "move_tokens", moves=[{"character": self._ghoul(), **self._spot()}], free=True)

    async def a_ghoul_rolls(self):
        stat = self.random.choice(list(self.night.table.system.sheet().stats))
        await must(self.night, self.split.gm, "check", character=self._ghoul(), stat=stat, overrule=True)

    async def a_ghoul_is_deleted_and_that_is_undone(self):
        await must(self.night, self.split.gm, "delete_character", character=self._ghoul())
        await must(self.night, self.split.gm, "undo")

    async def ghouls_squabble(self):
        table = self.night.table
        attack = {"character": self._ghoul(), "targets": [self._ghoul()], "overrule": True}
        weapon = next(iter(table.system.sheet().arms))
        await self.night.send(self.split.gm, {"type": f"{table.system.id}_attack", "weapon": weapon, **attack})


DOINGS = [doing for name, doing in vars(Scouting).items() if not name.startswith("_")]
