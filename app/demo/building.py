"""Fills an empty table with an adventure from `templates/demo`, by sending the commands that a GM would send."""

import tomllib
from io import BytesIO
from typing import Any

from app.demo import sounds
from app.engine import Seat
from app.features.characters.model import Character
from app.features.characters.routes import open_picture
from app.features.encounters.model import Encounter
from app.features.journal.routes.api import add_picture
from app.features.maps.routes.uploads import import_scene
from app.features.picture_library.commands import AddPicture
from app.features.sounds.model import Kind
from app.features.sounds.routes.library import add_sound
from app.features.tracker.model import SavedEncounter
from app.folders import TEMPLATES
from app.realtime import Hub, Room
from app.settings import Settings

SQUARE = 70
"""The side of a square on the maps, in pixels."""

CHEST = TEMPLATES / "loot" / "chest.webp"

Plan = dict[str, Any]
"""A table of an `adventure.toml`. `help.toml` describes the fields."""


def read_adventure(game: str) -> Plan:
    files = (TEMPLATES / "demo" / name for name in ("help.toml", f"{game}/adventure.toml"))
    shared, own = (tomllib.loads(file.read_text("utf-8")) for file in files)
    return own | {"pages": shared["pages"] + own["pages"]}


def _centre(square: list[int]) -> list[float]:
    return [(number + 0.5) * SQUARE for number in square]


class Builder:
    def __init__(self, hub: Hub, settings: Settings, seated: tuple[Room, Seat]) -> None:
        self._hub, self._settings, self._seated, system = hub, settings, seated, seated[0].table.system
        self._commands = {kind.type_name(): kind for kind in (*hub.features.own_commands, *system.moves)}
        self._folder, self._map = TEMPLATES / "demo" / system.id, ""
        self._pages: dict[str, str] = {}

    async def build(self, adventure: Plan) -> None:
        await self._add_map(adventure)
        added = {sound["made_by"]: await self._add_sound(**sound) for sound in adventure["sounds"]}
        await self._add_folder("sound", "Weather", [added["rain"], added["thunder"]])
        for container in adventure["containers"]:
            await self._add_container(**container)
        await self._do("add_things", place="party", text=adventure["stash"])
        await self._do("save_roll", **adventure["saved_roll"])
        heroes = [await self._add_hero(hero) for hero in adventure["heroes"]]
        # The newest page is listed first.
        for page in reversed(adventure["pages"]):
            await self._add_page(**page)
        (played, _), (_, foes), (_, later), *_ = [await self._add_beat(beat) for beat in adventure["beats"]]
        await self._add_folder("character", (beat := adventure["beats"][2])["title"], later)
        await self._add_folder("page", beat["title"], [self._pages[title] for title in beat["pages"]])
        await self._do("edit_beat", beat=played, done=True)
        await self._do("show_scene", scene=self._map)
        await self._do("say", text=adventure["opening"], narrator=True)
        await self._do("check", character=heroes[0], stat=adventure["lookout"])
        await self._do("start_encounter", characters=heroes + foes, surprised=heroes)
        await self._do("say", text=adventure["challenge"], character=foes[0])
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

    async def _add_sound(self, name: str, made_by: str, kind: Kind, level: int, on_map: bool = False) -> str:
        sound: str = (await add_sound(self._hub, self._seated, name, getattr(sounds, made_by)(), kind))["id"]
        await self._do("edit_sound", sound=sound, level=level)
        if on_map:
            await self._do("set_scene_sound", scene=self._map, sound=sound)
        return sound

    async def _add_folder(self, kind: str, name: str, members: list[str]) -> None:
        folder = (await self._do("add_folder", kind=kind, name=name))["folder_id"]
        await self._do("move_to_folder", kind=kind, members=members, folder=folder)

    async def _add_container(self, name: str, things: str, square: list[int] | None = None) -> None:
        await self._do("add_container", name=name, text=things, prop=square and await self._add_chest(name, square))

    async def _add_chest(self, name: str, square: list[int]) -> str:
        """Put the picture of a chest in the library and on the map, and return the prop's id."""
        room, gm = self._seated
        opened = await open_picture(self._settings, BytesIO(CHEST.read_bytes()), lossless=True)
        adding = AddPicture(id=self._hub.world.new_id(), name="Chest", stored=await opened.store(self._hub, room.id))
        picture, (x, y) = (await room.execute(gm, adding))["picture_id"], _centre(square)
        added = await self._do("add_prop", scene=self._map, picture=picture, x=x, y=y, width=SQUARE * 0.85, name=name)
        return str(added["prop_id"])

    async def _place(self, character: str, square: list[int]) -> None:
        x, y = _centre(square)
        await self._do("place_tokens", scene=self._map, characters=[character], x=x, y=y)

    async def _add_hero(self, hero: Plan) -> str:
        key: str = (await self._do("add_character", name=hero["name"], example=hero["example"]))["character_id"]
        await self._do("edit_character", character=key, field="description", value=hero["description"])
        await self._do("set_icon", character=key, icon=hero["icon"])
        if "weapon" in hero:
            await self._do("add_to_sheet", character=key, field="weapons", key=hero["weapon"])
        await self._do("add_things", place=key, text=hero["things"])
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
