"""Characters who come from a file or from another campaign."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any, ClassVar, Literal

from pydantic import Field, SkipValidation

from app.rules import Forbidden, Line
from app.table.action import Action
from app.table.character_files.newcomer import Newcomer, read_sheet
from app.table.commands.base import Command
from app.table.commands.characters import make_room, with_stat
from app.table.naming import free_names, stem
from app.table.records import Character, Exposure, Seat


class ImportCharacter(Command):
    """Like `add_character`, with a whole sheet. The answer has `character_id`."""

    label = "Imported character"

    type: Literal["import_character"]
    name: Line
    sheet: dict[str, Any] = Field(description="As in an exported character. What is left out starts from defaults.")
    hidden: bool = Field(False, description="GM only. Stays unseen by players even in a fight.")

    def apply(self, action: Action, actor: Seat) -> None:
        sheet = read_sheet(action.table.system, self.sheet, action.world.limits)
        _admit(action, actor, Newcomer(self.name, sheet, hidden=self.hidden))


class AdmitCharacter(Command):
    """What the server makes of an uploaded character. Nobody can send it, so nobody can name another's picture."""

    label = ImportCharacter.label

    type: ClassVar[str] = "import_character"
    newcomer: SkipValidation[Newcomer]

    def apply(self, action: Action, actor: Seat) -> None:
        _admit(action, actor, self.newcomer)


class AdmitRoster(Command):
    """What the server makes of an uploaded roster, which may be larger than any command that can be sent."""

    gm_only = "import a roster"
    label = "Imported roster"

    type: ClassVar[str] = "import_roster"
    newcomers: SkipValidation[tuple[Newcomer, ...]]

    def apply(self, action: Action, actor: Seat) -> None:
        action.answer["imported"] = len(_enlist(action, self.newcomers))


def _admit(action: Action, actor: Seat, newcomer: Newcomer) -> None:
    if actor.gm:
        [action.answer["character_id"]] = _enlist(action, [newcomer])
        return
    if newcomer.hidden:
        raise Forbidden("Only the GM can hide a character.")
    make_room(action, 1)
    name, sheet = action.world.limits.name(newcomer.name), newcomer.sheet.imported(action.table.campaign.clock)
    for stat in (stat for stat, granted in action.table.campaign.stats.items() if granted):
        sheet = with_stat(sheet, stat)
    hero = Character(*action.stamp(), name, sheet, False, "shown", actor.id, portrait=newcomer.portrait)
    action.put(hero)
    action.notice(f"{actor.name} brought in {name} from elsewhere.")
    action.answer["character_id"] = hero.id


def _enlist(action: Action, newcomers: Sequence[Newcomer]) -> list[str]:
    make_room(action, sum(newcomer.copies for newcomer in newcomers))
    namesakes = defaultdict(list)
    for character in action.table.characters.values():
        for name in {character.name, stem(character.name)}:
            namesakes[name].append(character)
    keys = []
    for name, given, copies, hidden, ally, portrait in newcomers:
        sheet = given.imported(action.table.campaign.clock)
        exposure: Exposure = "hidden" if hidden else "unmet"
        for title in [name] if copies == 1 else islice(free_names(name, namesakes[name]), copies):
            more: dict[str, Any] = {"ally": ally, "portrait": portrait, "numbered": copies > 1}
            character = Character(*action.stamp(), action.world.limits.name(title), sheet, True, exposure, **more)
            action.put(character)
            namesakes[stem(title)].append(character)
            keys.append(character.id)
    return keys
