"""Preparing: opponents by the handful, saved encounters, and the campaign's own stats."""

import re
from dataclasses import replace
from functools import reduce
from typing import Literal

from pydantic import Field

from app.rules import Line, Missing, Refusal, StatName
from app.table.access import playable
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.commands.characters import make_room, with_stat
from app.table.commands.encounters import enlist
from app.table.naming import free_names, stem
from app.table.records import Character, Lineup, Seat

MAX_AT_ONCE = 50
MAX_LINEUPS = MAX_STATS = 200
_COUNTED = re.compile(r"(?P<before>\d+) ?[x×*] ?(?<=[\s×*])(?P<a>.+)|(?P<b>.+?) [x×*] ?(?P<after>\d+)", re.IGNORECASE)


class AddOpponents(Command):
    """Make non-player characters from `Bandit` or `5 x Bandit`, copying the library's or a ready one of that name."""

    gm_only = "add opponents"
    label = "New opponents"

    type: Literal["add_opponents"]
    name: Line
    hidden: bool = False
    ally: bool = False
    join: bool = Field(False, description="Bring them into the fight, if there is one.")

    def apply(self, action: Action, actor: Seat) -> None:
        match = _COUNTED.fullmatch(action.world.limits.name(self.name))
        name, count = (match["a"] or match["b"], int(match["before"] or match["after"])) if match else (self.name, 1)
        if not 1 <= count <= MAX_AT_ONCE:
            raise Refusal(f"Add from 1 to {MAX_AT_ONCE} at a time.")
        make_room(action, count)
        model = self._model(action, name)
        characters = action.table.characters.values()
        alone = count == 1 and not any(stem(other.name) == model.name for other in characters)
        names = iter([model.name]) if alone else free_names(model.name, characters)
        made = []
        for _ in range(count):
            key, position = action.stamp()
            action.put(
                replace(
                    model,
                    id=key,
                    position=position,
                    numbered=not alone,
                    name=action.world.limits.name(next(names)),
                )
            )
            made.append(key)
        if self.join and action.table.encounter:
            enlist(action, actor, made)
        action.answer["character_ids"] = made

    def _model(self, action: Action, name: str) -> Character:
        system, wanted = action.table.system, name.casefold()
        library = {c.name: c.sheet for c in action.table.characters.values() if c.npc}
        ready = {title: example.sheet for title, example in system.opponents.items()}
        numbered = {stem(title): sheet for title, sheet in library.items()}
        options = (item for sheets in (library, ready, numbered) for item in sheets.items())
        name, sheet = next((item for item in options if item[0].casefold() == wanted), (name, system.sheet()))
        return Character("", 0, name, sheet.fresh(), True, "hidden" if self.hidden else "unmet", ally=self.ally)


class SaveEncounter(Command):
    """Keep a list of characters under a name, to start a fight with later."""

    gm_only = "save an encounter"
    label = "Saved encounter"

    type: Literal["save_encounter"]
    name: Line
    characters: list[Id]

    def apply(self, action: Action, actor: Seat) -> None:
        members = tuple(playable(action.table, actor, key).id for key in dict.fromkeys(self.characters))
        if not members:
            raise Refusal("Pick at least one character for the encounter.")
        if len(action.table.lineups) >= MAX_LINEUPS:
            raise Refusal(f"A campaign can keep {MAX_LINEUPS} saved encounters. Forget one first.")
        action.put(Lineup(*action.stamp(), action.world.limits.name(self.name), members))


class ForgetEncounter(Command):
    """Remove a saved encounter. Its characters stay."""

    gm_only = "forget a saved encounter"
    label = "Forgotten encounter"

    type: Literal["forget_encounter"]
    saved: Id

    def apply(self, action: Action, actor: Seat) -> None:
        if self.saved not in action.table.lineups:
            raise Missing("There is no such saved encounter.")
        action.drop(action.table.lineups[self.saved])


class SetCampaignStat(Command):
    """Add an aptitude or skill to the campaign's list. A granted one goes on every hero's sheet, now and later."""

    gm_only = "add to the campaign's aptitudes and skills"
    label = "Campaign stat"

    type: Literal["set_campaign_stat"]
    name: StatName
    granted: bool | None = Field(False, description="Null takes it off the list. Sheets keep what they have.")

    def apply(self, action: Action, actor: Seat) -> None:
        table = action.table
        stats = {name: granted for name, granted in table.campaign.stats.items() if name != self.name}
        if self.granted is not None:
            stats[self.name] = self.granted
            if len(stats) > MAX_STATS:
                raise Refusal(f"A campaign can add {MAX_STATS} of its own.")
            # A new hero must be able to hold all that is granted.
            reduce(
                with_stat,
                [self.name, *(name for name, granted in stats.items() if granted)],
                table.system.sheet(),
            )
        action.put(replace(table.campaign, stats=stats))
        for hero in (c for c in table.characters.values() if self.granted and not c.npc):
            action.put(replace(hero, sheet=with_stat(hero.sheet, self.name)))
