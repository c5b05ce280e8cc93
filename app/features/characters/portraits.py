"""Portraits that the server has made from a picture, and whose portrait a copy gets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import InstanceOf

from app.engine import Command, Seat, Table, Transaction
from app.features.characters.model import Character, Crop, playable
from app.features.characters.naming import stem
from app.rules import Forbidden, Id, Missing, _


@dataclass(frozen=True)
class StoredPicture:
    """An upload, stored as two files."""

    whole: str
    portrait: str
    width: int
    height: int
    digest: str
    """Of the whole picture's bytes."""


class UploadPortrait(Command):
    """Only the server sends it, so that nobody can name another's picture."""

    label = _("Portrait")
    character: Id
    stored: InstanceOf[StoredPicture]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        tx.put(replace(character, portrait=self.stored.portrait, crop=Crop(self.stored.whole)))
        tx.answer["portrait"] = self.stored.portrait


class CropPortrait(Command):
    """Replace the portrait `was` with another part of its picture. Only the server sends it."""

    label = _("Cropped portrait")
    character: Id
    was: Id
    portrait: Id
    crop: InstanceOf[Crop]
    copies: bool

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        present_crop(character, self.was)
        if self.copies and not actor.gm:
            raise Forbidden(_("Only the GM can crop the portraits of several characters."))
        for each in [character, *(lookalikes(tx.table, character) if self.copies else ())]:
            tx.put(replace(each, portrait=self.portrait, crop=self.crop))
        tx.answer["portrait"] = self.portrait


def present_crop(character: Character, portrait: str) -> Crop:
    """Refuses if the character's portrait is no longer this one. One with no whole picture is cropped from itself."""
    if character.portrait != portrait:
        raise Missing(_("There is no such portrait. It may have been changed or taken off."))
    return character.crop or Crop(portrait)


def lookalikes(table: Table, character: Character) -> list[Character]:
    """The other non-player characters with the same portrait."""
    others = (other for other in table.all(Character).values() if other.npc and other.id != character.id)
    return [other for other in others if other.portrait == character.portrait]


def portrayed_namesake(name: str, characters: Iterable[Character]) -> Character | None:
    """Whose portrait a new `Bandit` gets: that of the non-player character Bandit, or else of the last, as Bandit 3."""
    portrayed, name = [c for c in characters if c.npc and c.portrait][::-1], name.casefold()
    exact = (c for c in portrayed if c.name.casefold() == name)
    return next(exact, None) or next((c for c in portrayed if stem(c.name).casefold() == name), None)
