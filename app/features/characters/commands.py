"""Making characters, and saying who plays them and who knows of them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import reduce
from itertools import chain
from typing import Literal

from pydantic import Field

from app.engine import Command, Limits, Seat, Table, Transaction, require_unpaused, seated
from app.features.characters.faces import NO_ICON
from app.features.characters.icons import ICONS
from app.features.characters.model import Character, Exposure, known, playable
from app.features.characters.naming import expose, show
from app.i18n import Language
from app.rules import Event, Forbidden, Id, Line, Missing, Refusal, Sheet, Stale, System, _

DELETED = Event("character.deleted", "{seat} deleted {name}.")
NEW_PLAYER = Event("character.new_player", "{seat} now plays {name}.")


def listed_name(table: Table, field: str, typed: str, sheet: Sheet, language: Language) -> str:
    """The name under which something that was typed goes on the sheet's list in `field`."""
    for name in chain(*table.system.catalogues.get(field, {}).values(), table.campaign.stats):
        if name.casefold() == typed.casefold():
            return name
    return stored_name(table.system, field, typed, sheet, language)


def stored_name(system: System, field: str, typed: str, sheet: Sheet, language: Language) -> str:
    """The game's own name if `typed` is this language's word for one, or else `typed`."""
    if typed in sheet.stats or typed in _keys(sheet, field):
        return typed
    # Only names that belong on this list count, or a weapon called Saber would become the Spanish for Lore.
    ready = (_keys(each.sheet, field) for each in (*system.examples.values(), *system.opponents.values()))
    catalogue = chain(*system.catalogues.get(field, {}).values())
    fitting = {*catalogue, *chain(*ready), *(sheet.stats if field == sheet.extra_stats else ())}
    fitting |= {name for name in system.game_terms.meanings(typed, language) if name.partition(" (")[0] in fitting}
    return system.game_terms.meant(typed, fitting, language) or typed


def _keys(sheet: Sheet, field: str) -> Collection[str]:
    return items if isinstance(items := vars(sheet).get(field), dict) else ()


def with_stat(sheet: Sheet, stat: str) -> Sheet:
    if sheet.extra_stats is None or stat.casefold() in map(str.casefold, sheet.stats):
        return sheet
    return sheet.extended(sheet.extra_stats, stat)


def with_granted(sheet: Sheet, stats: Mapping[str, bool]) -> Sheet:
    """The sheet with those of a campaign's `stats` that every hero gets."""
    return reduce(with_stat, (name for name, granted in stats.items() if granted), sheet)


class AddCharacter(Command):
    """A player's is a player character, the GM's a non-player one. The answer has `character_id`."""

    label = _("New character")
    type: Literal["add_character"]
    name: Line
    hidden: bool = Field(False, description="GM only. Stays unseen by players even in a fight.")
    example: Id | None = Field(None, description="The name of a ready character to copy the sheet from.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if self.hidden and not actor.gm:
            raise Forbidden(_("Only the GM can hide a character."))
        sheet = self._sheet(tx)
        if actor.gm:
            exposure: Exposure = "hidden" if self.hidden else "unmet"
            character = Character(*tx.id_and_position(), self.name, sheet.as_opponent(), True, exposure)
        else:
            sheet = with_granted(sheet, tx.table.campaign.stats)
            character = Character(*tx.id_and_position(), self.name, sheet, False, "shown", actor.id)
        tx.put(replace(character, icon=tx.table.system.examples[self.example].icon) if self.example else character)
        tx.answer["character_id"] = character.id

    def _sheet(self, tx: Transaction) -> Sheet:
        system = tx.table.system
        if self.example is None:
            return system.sheet()
        if self.example not in system.examples:
            raise Missing(_("The ready characters are: {names}.", names=", ".join(system.examples)))
        return system.examples[self.example].sheet


class DeleteCharacter(Command):
    """Delete a character. For its owner or the GM."""

    label = _("Deletion")
    type: Literal["delete_character"]
    character: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        if not actor.gm:
            require_unpaused(tx.table)
        if not actor.gm and character.owner_id != actor.id:
            raise Forbidden(_("{name} is only lent to you.", name=character.name))
        tx.drop(character)
        tx.notice(DELETED(seat=actor.name, name=character.name), "gm" if character.npc else "public")


def _as_hero(character: Character) -> Character:
    return replace(character, npc=False, borrower_id=None, sheet=character.sheet.as_hero())


class GiveCharacter(Command):
    """Make a character a seat's player character, or with no seat a non-player character."""

    gm_only = _("Only the GM can give a character away.")
    label = _("Change of player")
    type: Literal["give_character"]
    character: Id
    seat: Id | None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        if self.seat is None:
            tx.put(replace(character, npc=True, owner_id=None, borrower_id=None, sheet=character.sheet.as_opponent()))
            return
        seat = seated(tx.table, self.seat)
        show(tx, replace(_as_hero(character), owner_id=seat.id))
        tx.notice(NEW_PLAYER(seat=seat.name, name=tx.table.all(Character)[character.id].name))


class LendCharacter(Command):
    """Let another seat play a character as well, or with no seat end the loan."""

    gm_only = _("Only the GM can lend a character.")
    label = _("Loan")
    type: Literal["lend_character"]
    character: Id
    seat: Id | None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        tx.put(replace(character, borrower_id=self.seat and seated(tx.table, self.seat).id))


class SetAway(Command):
    """An away character takes no turns, so that nothing waits for it."""

    gm_only = _("Only the GM can mark a character away.")
    label = _("Away or back")
    type: Literal["set_away"]
    character: Id
    away: bool

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(playable(tx.table, actor, self.character), away=self.away))


class SetExposure(Command):
    """Show a non-player character to the players, leave it unmet until a fight, or hide it even there."""

    gm_only = _("Only the GM can show or hide a character.")
    label = _("Showing or hiding")
    type: Literal["set_exposure"]
    character: Id
    exposure: Exposure

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        if not character.npc:
            raise Refusal(_("{name} is a player character, and those are always shown.", name=character.name))
        expose(tx, character, self.exposure)


class SetSide(Command):
    """Put a non-player character on the players' side, or show them its hit points as numbers."""

    gm_only = _("Only the GM can say whose side a character is on.")
    label = _("Change of side")
    type: Literal["set_side"]
    character: Id
    ally: bool | None = None
    numbers_shown: bool | None = None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(playable(tx.table, actor, self.character), **self.given("ally", "numbers_shown")))


class SetPortrait(Command):
    """Use a picture that was uploaded for this character, or with none take the portrait off."""

    label = _("Portrait")
    type: Literal["set_portrait"]
    character: Id
    picture: Id | None = Field(pattern=r"^\w+$")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        if character.portrait != self.picture:
            tx.put(replace(character, portrait=self.picture, crop=None))
        tx.answer["portrait"] = self.picture


class SetIcon(Command):
    """Pick the icon that a character has while it has no portrait."""

    label = _("Icon")
    type: Literal["set_icon"]
    character: Id
    icon: Id | None = Field(description="An icon's name, `initials` for none, or null for any that the name suggests.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        if self.icon not in (None, NO_ICON) and self.icon not in ICONS:
            raise Missing(_("There is no such icon."))
        tx.put(replace(character, icon=self.icon))


class OfferCharacter(Command):
    """Make a character a hero with no player, which any player can take."""

    gm_only = _("Only the GM can offer a character.")
    label = _("Offer")
    type: Literal["offer_character"]
    character: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        show(tx, replace(_as_hero(character), owner_id=None, away=False))


class TakeCharacter(Command):
    """Become the player of a hero who has none and is not away."""

    label = _("Change of player")
    type: Literal["take_character"]
    character: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = known(tx.table, actor, self.character)
        if character.npc or character.away or character.owner_id or character.borrower_id:
            raise Stale(_("{name} is not free to take. Ask the GM.", name=character.name))
        tx.put(replace(character, owner_id=actor.id))
        tx.notice(NEW_PLAYER(seat=actor.name, name=character.name))


def check_import(table: Table, limits: Limits) -> None:
    with_granted(table.system.sheet(), table.campaign.stats)
    for character in table.all(Character).values():
        for field in character.sheet.story:
            limits.note(getattr(character.sheet, field))


def release_characters(tx: Transaction, seat: Seat) -> None:
    """The characters of a removed seat stay. Those that nobody else plays are marked away."""
    for character in tx.table.all(Character).values():
        if seat.id in character.met_by:
            character = replace(character, met_by=tuple(key for key in character.met_by if key != seat.id))
            tx.put(character)
        if character.borrower_id == seat.id:
            character = replace(character, borrower_id=None)
            tx.put(character)
        if character.owner_id == seat.id:
            tx.put(replace(character, owner_id=None, away=character.away or character.borrower_id is None))
