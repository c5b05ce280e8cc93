"""Fills an empty table with an adventure from `templates/demo`, by sending the commands that a GM would send."""

import tomllib
from io import BytesIO
from typing import Any

from app.engine import Seat
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.journal.routes.api import add_picture
from app.features.maps.routes.uploads import import_scene
from app.features.tracker.model import SavedEncounter
from app.folders import TEMPLATES
from app.realtime import Hub, Room
from app.settings import Settings

SQUARE = 70
"""The side of a square on the maps, in pixels."""

Plan = dict[str, Any]
"""A table of an `adventure.toml`. `help.toml` describes the fields."""


def read_adventure(game: str) -> Plan:
    files = (TEMPLATES / "demo" / name for name in ("help.toml", f"{game}/adventure.toml"))
    shared, own = (tomllib.loads(file.read_text("utf-8")) for file in files)
    return own | {"pages": shared["pages"] + own["pages"]}


class Builder:
    def __init__(self, hub: Hub, settings: Settings, seated: tuple[Room, Seat]) -> None:
        self._hub, self._settings, self._seated, system = hub, settings, seated, seated[0].table.system
        self._commands = {kind.type_name(): kind for kind in (*hub.features.own_commands, *system.moves)}
        self._folder, self._map = TEMPLATES / "demo" / system.id, ""
        self._pages: dict[str, str] = {}

    async def build(self, adventure: Plan) -> None:
        await self._add_map(adventure)
        heroes = [await self._add_hero(hero) for hero in adventure["heroes"]]
        # The newest page is listed first.
        for page in reversed(adventure["pages"]):
            await self._add_page(**page)
        (played, _), (_, foes), *_ = [await self._add_beat(beat) for beat in adventure["beats"]]
        await self._do("edit_beat", beat=played, done=True)
        await self._do("show_scene", scene=self._map)
        await self._do("say", text=adventure["opening"])
        await self._do("check", character=heroes[0], stat=adventure["lookout"])
        await self._do("start_encounter", characters=heroes + foes, surprised=heroes)
        await self._play_until_a_hero_is_up(foes[0], adventure["attack"] | {"targets": heroes[:1]})
        await self._do("say", text=f"New here? Open Journal, and read “{adventure['pages'][0]['title']}”.", to="gm")

    async def _do(self, type: str, **fields: Any) -> dict[str, Any]:
        room, gm = self._seated
        command = self._commands[type].model_validate({"id": self._hub.world.new_id(), "type": type, **fields})
        return await room.execute(gm, command)

    async def _add_map(self, plan: Plan) -> None:
        file = BytesIO((self._folder / "map.dd2vtt").read_bytes())
        self._map = (await import_scene(self._hub, self._settings, self._seated, file, name=plan["map"]))["id"]
        await self._do("edit_scene", scene=self._map, dark=plan["dark"])
        for door in plan["doors"]:
            await self._do("add_door", scene=self._map, **door | {"points": [end * SQUARE for end in door["points"]]})

    async def _place(self, character: str, square: list[int]) -> None:
        x, y = ((number + 0.5) * SQUARE for number in square)
        await self._do("place_tokens", scene=self._map, characters=[character], x=x, y=y)

    async def _add_hero(self, hero: Plan) -> str:
        key: str = (await self._do("add_character", name=hero["name"], example=hero["example"]))["character_id"]
        await self._do("edit_character", character=key, field="description", value=hero["description"])
        if "weapon" in hero:
            await self._do("add_to_sheet", character=key, field="weapons", key=hero["weapon"])
        await self._do("offer_character", character=key)
        await self._place(key, hero["square"])
        return key

    async def _add_foes(self, kind: str, squares: list[list[int]], hidden: bool = False) -> list[str]:
        added = await self._do("add_opponents", name=f"{len(squares)} x {kind}", hidden=hidden)
        for key, square in zip(added["character_ids"], squares, strict=True):
            await self._place(key, square)
        return list(added["character_ids"])

    async def _add_page(self, title: str, text: str, readers: str = "gms", joint: bool = False) -> None:
        page = self._pages[title] = (await self._do("add_page", title=title, text=text))["page_id"]
        await self._do("share_page", page=page, joint=joint, **{readers: True})
        if "{sketch}" in text:
            added = await add_picture(self._hub, self._seated, page, (self._folder / "sketch.webp").read_bytes())
            await self._do("edit_page", page=page, was=text, text=text.format(sketch=added.source))

    async def _add_beat(self, plan: Plan) -> tuple[str, list[str]]:
        """Add a beat to the outline, with its saved encounter. Returns the ids of the beat and of its foes."""
        beat, groups = (await self._do("add_beat", title=plan["title"]))["beat_id"], plan.get("foes", ())
        links: Plan = {"pages": [self._pages[title] for title in plan.get("pages", ())]}
        if foes := [key for group in groups for key in await self._add_foes(**group)]:
            await self._do("save_encounter", name=" and ".join(group["kind"] for group in groups), characters=foes)
            links["saved"] = list(self._seated[0].table.all(SavedEncounter))[-1]
        await self._do("edit_beat", beat=beat, scene=self._map if plan.get("on_map") else None, **links)
        return beat, foes

    async def _play_until_a_hero_is_up(self, foe: str, attack: Plan) -> None:
        """Play the foes' turns, with real dice. The heroes are surprised, so this is the whole first round."""
        room, _ = self._seated
        while (fight := room.table.one(Encounter)) and fight.active and room.table.all(Character)[fight.active].npc:
            if fight.active == foe:
                await self._do(**attack, character=foe)
            await self._do("next_turn", ending=fight.active)
