"""Characters who come from a file or from another campaign."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import Field, SkipValidation

from app.engine import Command, Seat, Transaction
from app.features.characters.commands import with_stat
from app.features.characters.model import Character, Exposure, read_sheet
from app.features.characters.naming import free_names, stem
from app.i18n import _
from app.rules import Forbidden, Line, Sheet


class Newcomer(NamedTuple):
    name: str
    sheet: Sheet
    copies: int = 1
    hidden: bool = False
    ally: bool = False
    portrait: str | None = None


class ImportCharacter(Command):
    """Like `add_character`, with a whole sheet. The answer has `character_id`."""

    label = _("Imported character")

    type: Literal["import_character"]
    name: Line
    sheet: dict[str, Any] = Field(description="As in an exported character. What is left out starts from defaults.")
    hidden: bool = Field(False, description="GM only. Stays unseen by players even in a fight.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        sheet = read_sheet(tx.table.system, self.sheet, tx.world.limits)
        _admit(tx, actor, Newcomer(self.name, sheet, hidden=self.hidden))


class AdmitCharacter(Command):
    """What the server makes of an uploaded character. Nobody can send it, so nobody can name another's picture."""

    label = ImportCharacter.label

    type: ClassVar[str] = "import_character"
    newcomer: SkipValidation[Newcomer]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        _admit(tx, actor, self.newcomer)


class AdmitRoster(Command):
    """What the server makes of an uploaded roster, which may be larger than any command that can be sent."""

    gm_only = _("Only the GM can import a roster.")
    label = _("Imported roster")

    type: ClassVar[str] = "import_roster"
    newcomers: SkipValidation[tuple[Newcomer, ...]]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.answer["imported"] = len(_enlist(tx, self.newcomers))


def _admit(tx: Transaction, actor: Seat, newcomer: Newcomer) -> None:
    if actor.gm:
        [tx.answer["character_id"]] = _enlist(tx, [newcomer])
        return
    if newcomer.hidden:
        raise Forbidden("Only the GM can hide a character.")
    tx.require_room(Character, 1)
    name, sheet = tx.world.limits.name(newcomer.name), newcomer.sheet.imported(tx.table.campaign.clock)
    for stat in (stat for stat, granted in tx.table.campaign.stats.items() if granted):
        sheet = with_stat(sheet, stat)
    hero = Character(*tx.stamp(), name, sheet, False, "shown", actor.id, portrait=newcomer.portrait)
    tx.put(hero)
    tx.notice(f"{actor.name} brought in {name} from elsewhere.")
    tx.answer["character_id"] = hero.id


def _enlist(tx: Transaction, newcomers: Sequence[Newcomer]) -> list[str]:
    tx.require_room(Character, sum(newcomer.copies for newcomer in newcomers))
    namesakes = defaultdict(list)
    for character in tx.table.all(Character).values():
        for name in {character.name, stem(character.name)}:
            namesakes[name].append(character)
    keys = []
    for name, given, copies, hidden, ally, portrait in newcomers:
        sheet = given.imported(tx.table.campaign.clock)
        exposure: Exposure = "hidden" if hidden else "unmet"
        for title in [name] if copies == 1 else islice(free_names(name, namesakes[name]), copies):
            more: dict[str, Any] = {"ally": ally, "portrait": portrait, "numbered": copies > 1}
            character = Character(*tx.stamp(), tx.world.limits.name(title), sheet, True, exposure, **more)
            tx.put(character)
            namesakes[stem(title)].append(character)
            keys.append(character.id)
    return keys
