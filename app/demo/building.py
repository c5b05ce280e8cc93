"""Fills an empty table with an adventure and two pages of help, by sending the commands that a GM would send."""

from io import BytesIO
from typing import Any

from app.demo.adventure import SQUARE, Adventure, Beat, Foes, Hero, Page
from app.engine import Seat
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.journal.routes.api import add_picture
from app.features.maps.routes.uploads import import_scene
from app.features.tracker.model import SavedEncounter
from app.realtime import Hub, Room
from app.settings import Settings


class Builder:
    def __init__(self, hub: Hub, settings: Settings, seated: tuple[Room, Seat], adventure: Adventure) -> None:
        self._hub, self._settings, self._seated, self._adventure = hub, settings, seated, adventure
        self._commands = {
            kind.type_name(): kind for kind in (*hub.features.own_commands, *seated[0].table.system.moves)
        }
        self._map = ""
        self._pages: dict[str, str] = {}

    async def build(self) -> None:
        adventure = self._adventure
        await self._add_map()
        heroes = [await self._add_hero(hero) for hero in adventure.heroes]
        # The newest page is listed first.
        for page in reversed(adventure.pages):
            await self._add_page(page)
        (played, _), (_, foes), *_ = [await self._add_beat(beat) for beat in adventure.beats]
        await self._do("edit_beat", beat=played, done=True)
        await self._do("show_scene", scene=self._map)
        await self._do("say", text=adventure.opening)
        await self._do("check", character=heroes[0], stat=adventure.lookout)
        await self._do("start_encounter", characters=heroes + foes, surprised=heroes)
        await self._play_until_a_hero_is_up(foes[0], heroes[0])
        await self._do("say", text=f"New here? Open Journal, and read “{adventure.pages[0].title}”.", to="gm")

    async def _do(self, type: str, **fields: Any) -> dict[str, Any]:
        room, gm = self._seated
        command = self._commands[type].model_validate({"id": self._hub.world.new_id(), "type": type, **fields})
        return await room.execute(gm, command)

    async def _add_map(self) -> None:
        adventure = self._adventure
        file = BytesIO((adventure.folder / "map.dd2vtt").read_bytes())
        self._map = (await import_scene(self._hub, self._settings, self._seated, file, name=adventure.map))["id"]
        await self._do("edit_scene", scene=self._map, dark=adventure.dark)
        for door in adventure.doors:
            points = [end * SQUARE for end in door.edge]
            await self._do("add_door", scene=self._map, points=points, state=door.state, secret=door.secret)

    async def _place(self, character: str, square: tuple[int, int]) -> None:
        x, y = ((number + 0.5) * SQUARE for number in square)
        await self._do("place_tokens", scene=self._map, characters=[character], x=x, y=y)

    async def _add_hero(self, hero: Hero) -> str:
        key: str = (await self._do("add_character", name=hero.name, example=hero.example))["character_id"]
        await self._do("edit_character", character=key, field="description", value=hero.description)
        if hero.weapon:
            await self._do("add_to_sheet", character=key, field="weapons", key=hero.weapon)
        await self._do("offer_character", character=key)
        await self._place(key, hero.square)
        return key

    async def _add_foes(self, foes: Foes) -> list[str]:
        added = await self._do("add_opponents", name=f"{len(foes.squares)} x {foes.kind}", hidden=foes.hidden)
        keys: list[str] = added["character_ids"]
        for key, square in zip(keys, foes.squares, strict=True):
            await self._place(key, square)
        return keys

    async def _add_page(self, plan: Page) -> None:
        page = self._pages[plan.title] = (await self._do("add_page", title=plan.title, text=plan.text))["page_id"]
        await self._do("share_page", page=page, joint=plan.joint, **{plan.readers: True})
        if "{sketch}" in plan.text:
            sketch = (self._adventure.folder / "sketch.webp").read_bytes()
            source = (await add_picture(self._hub, self._seated, page, sketch)).source
            await self._do("edit_page", page=page, was=plan.text, text=plan.text.format(sketch=source))

    async def _add_beat(self, plan: Beat) -> tuple[str, list[str]]:
        """Add a beat to the outline, with its saved encounter. Returns the ids of the beat and of its foes."""
        beat = (await self._do("add_beat", title=plan.title))["beat_id"]
        links = {"pages": [self._pages[title] for title in plan.pages], "scene": self._map if plan.on_map else None}
        if foes := [key for group in plan.foes for key in await self._add_foes(group)]:
            await self._do("save_encounter", name=" and ".join(group.kind for group in plan.foes), characters=foes)
            links["saved"] = list(self._seated[0].table.all(SavedEncounter))[-1]
        await self._do("edit_beat", beat=beat, **links)
        return beat, foes

    async def _play_until_a_hero_is_up(self, foe: str, hero: str) -> None:
        """Play the foes' turns, with real dice. The heroes are surprised, so this is the whole first round."""
        room, _ = self._seated
        while (fight := room.table.one(Encounter)) and fight.active and room.table.all(Character)[fight.active].npc:
            if fight.active == foe:
                await self._do(**self._adventure.attack, character=foe, targets=[hero])
            await self._do("next_turn", ending=fight.active)
