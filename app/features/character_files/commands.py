"""Characters who come from a file or from another campaign."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from types import MappingProxyType
from typing import Any, ClassVar, Literal, NamedTuple

from pydantic import Field, SkipValidation

from app.engine import Command, Seat, Table, Transaction, slow_work
from app.features.characters.attachments import attach
from app.features.characters.commands import with_granted
from app.features.characters.model import Character, Exposure, read_sheet
from app.features.characters.naming import free_names, stem
from app.rules import Event, Forbidden, Line, Refusal, Sheet, Stale, _, join

IMPORTED = Event("character.imported", "{player} brought in {name} from elsewhere.")


class Newcomer(NamedTuple):
    """A character who is about to be imported."""

    name: str
    sheet: Sheet
    copies: int = 1
    hidden: bool = False
    ally: bool = False
    portrait: str | None = None
    attachments: Mapping[str, object] = MappingProxyType({})
    icon: str | None = None


class ImportCharacter(Command):
    """Like `add_character`, with a whole sheet. The answer has `character_id`."""

    label = _("Imported character")
    type: Literal["import_character"]
    name: Line
    sheet: dict[str, Any] = Field(description="As in an exported character. What is left out starts from defaults.")
    hidden: bool = Field(False, description="GM only. Stays unseen by players even in a fight.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        sheet = read_sheet(tx.table.system, self.sheet, tx.world.limits)
        _add(tx, actor, Newcomer(self.name, sheet, hidden=self.hidden))


class AdmitCharacter(Command):
    """Add an uploaded character. Only the server sends it, so that nobody can name another's picture."""

    label = ImportCharacter.label
    type: ClassVar[str] = "import_character"
    newcomer: SkipValidation[Newcomer]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        _add(tx, actor, self.newcomer)


class AdmitRoster(Command):
    """Add an uploaded roster. Only the server sends it, since it may be larger than a seat's command can be."""

    gm_only = _("Only the GM can import a roster.")
    label = _("Imported roster")
    type: ClassVar[str] = "import_roster"
    newcomers: SkipValidation[tuple[Newcomer, ...]]
    edition: str = ""

    def apply(self, tx: Transaction, actor: Seat) -> None:
        slow_work()
        require_edition(tx.table, self.edition)
        if any(type(newcomer.sheet) is not tx.table.system.sheet for newcomer in self.newcomers):
            raise Stale(_("The game was changed while that roster was being read. Choose the file again."))
        clock = tx.table.campaign.clock
        newcomers = [each._replace(sheet=each.sheet.imported(clock)) for each in self.newcomers]
        tx.answer["imported"] = len(_add_npcs(tx, newcomers))


def require_edition(table: Table, edition: str) -> None:
    """`edition` is that of the game under which a roster was previewed, or blank."""
    if edition and edition != table.system.edition:
        raise Stale(_("Nothing was imported, since the game has changed since that preview."), field="edition")


def _arrived(tx: Transaction, sheet: Sheet) -> Sheet:
    """The sheet under this table's game, which may have changed since the file was read."""
    return tx.table.system.sheet.model_construct(**vars(sheet)).imported(tx.table.campaign.clock)


def _add(tx: Transaction, actor: Seat, newcomer: Newcomer) -> None:
    sheet = _arrived(tx, newcomer.sheet)
    try:
        sheet.require_typeable()
    except Refusal as error:
        raise Refusal(join(" ", [_("That character cannot be imported."), error.detail])) from error
    if unplaced := sheet.unplaced():
        tx.answer["unplaced"] = unplaced
    newcomer = newcomer._replace(sheet=sheet)
    if actor.gm:
        [tx.answer["character_id"]] = _add_npcs(tx, [newcomer])
        return
    if newcomer.hidden:
        raise Forbidden(_("Only the GM can hide a character."))
    name, campaign = newcomer.name, tx.table.campaign
    sheet = with_granted(sheet.as_hero(), campaign.stats)
    hero = Character(*tx.id_and_position(), name, sheet, False, "shown", actor.id, portrait=newcomer.portrait)
    tx.put(replace(hero, icon=newcomer.icon))
    attach(tx, hero, newcomer.attachments)
    tx.notice(IMPORTED(player=actor.name, name=name))
    tx.answer["character_id"] = hero.id


def _add_npcs(tx: Transaction, newcomers: Sequence[Newcomer]) -> list[str]:
    tx.require_room(Character, sum(newcomer.copies for newcomer in newcomers))
    namesakes = defaultdict(list)
    for character in tx.table.all(Character).values():
        for name in {character.name, stem(character.name)}:
            namesakes[name].append(character)
    keys = []
    for name, given, copies, hidden, ally, portrait, attachments, icon in newcomers:
        sheet = given.as_opponent()
        exposure: Exposure = "hidden" if hidden else "unmet"
        for title in [name] if copies == 1 else islice(free_names(name, namesakes[name]), copies):
            more: dict[str, Any] = {"ally": ally, "portrait": portrait, "icon": icon, "numbered": copies > 1}
            character = Character(*tx.id_and_position(), title, sheet, True, exposure, **more)
            tx.put(character)
            attach(tx, character, attachments)
            namesakes[stem(title)].append(character)
            keys.append(character.id)
    return keys
