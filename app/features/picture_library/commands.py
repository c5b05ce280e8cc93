"""Keeping the library, and making tokens and portraits from its pictures."""

from dataclasses import replace
from typing import Literal

from pydantic import Field, InstanceOf

from app.engine import Command, CommandInLanguage, Seat, Table, Transaction, require_unpaused
from app.features.characters.model import Character, Crop, playable
from app.features.characters.portraits import StoredPicture, UploadPortrait
from app.features.encounters.model import Encounter
from app.features.folders.model import Picture, kind_named
from app.features.maps.commands.base import OnAScene
from app.features.maps.commands.tokens import PlaceTokens
from app.features.maps.limits import Pixel
from app.features.maps.model import Scene
from app.features.maps.nearby import nearest_party
from app.features.picture_library.icons import ICONS
from app.features.picture_library.model import MAX_PICTURES, LibraryPicture, with_digest
from app.features.tracker.commands.fights import StartEncounter, add_members
from app.features.tracker.commands.preparing import AddOpponents
from app.rules import BaseCommand, Id, Line, Refusal, _

GM_ONLY = _("Only the GM can use the picture library.")


class AddPicture(Command):
    """Add an upload to the library. Only the server sends it, so that nobody can name another's picture."""

    gm_only = GM_ONLY
    label = _("New picture in the library")
    name: Line
    stored: InstanceOf[StoredPicture]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.answer["picture_id"] = _keep(tx, self.name, self.stored).id


def _keep(tx: Transaction, name: str, stored: StoredPicture) -> LibraryPicture:
    if (picture := with_digest(tx.table, stored.digest)) is None:
        key, position = tx.id_and_position()
        files, size = (stored.whole, stored.portrait), (stored.width, stored.height)
        tx.put(picture := LibraryPicture(key, position, name, *files, *size, stored.digest))
    return picture


def keep_uploaded_portrait(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    """A portrait that a GM uploads on a sheet joins the library, if there is room."""
    if isinstance(command, UploadPortrait) and actor.gm and len(tx.table.all(LibraryPicture)) < MAX_PICTURES:
        _keep(tx, tx.table.all(Character)[command.character].name, command.stored)


class RenamePicture(Command):
    """Rename a picture in the library."""

    gm_only = GM_ONLY
    label = _("New name for a picture")
    type: Literal["rename_picture"]
    picture: Id
    name: Line

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(tx.table.get(LibraryPicture, self.picture), name=self.name))


class RemovePicture(Command):
    """Remove a picture from the library. The props, portraits and scenes that were made from it stay."""

    gm_only = GM_ONLY
    label = _("Removal of a picture")
    type: Literal["remove_picture"]
    picture: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(picture := tx.table.get(LibraryPicture, self.picture))
        tx.undo_subject = picture.name


class UseAsPortrait(Command):
    """Make a picture of the library a character's portrait."""

    gm_only = GM_ONLY
    label = _("Portrait")
    type: Literal["use_as_portrait"]
    picture: Id
    character: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character, picture = playable(tx.table, actor, self.character), tx.table.get(LibraryPicture, self.picture)
        _portray(tx, [character], picture)


class UseAsPicture(Command):
    """Give an item or a sound a picture of the library or an icon, or with neither take its picture off."""

    gm_only = GM_ONLY
    label = _("Change of picture")
    type: Literal["use_as_picture"]
    picture: Id | None = None
    icon: Id | None = None
    kind: Literal["item", "sound"] = Field(title=_("The list"))
    row: Id = Field(description="A sound's id, or an item's as `PLACE-THING`.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        set_picture = kind_named(tx.table, self.kind).set_picture
        assert set_picture
        set_picture(tx, actor, self.row, self._picture(tx.table))

    def _picture(self, table: Table) -> Picture | None:
        if self.picture:
            kept = table.get(LibraryPicture, self.picture)
            return Picture(kept.portrait, kept.digest[:8])
        if self.icon and self.icon not in ICONS[self.kind]:
            raise Refusal(_("The icons are: {names}.", names=", ".join(ICONS[self.kind])), field="icon")
        return Picture(None, f"icon-{self.icon}") if self.icon else None


class AddPictureToken(OnAScene, CommandInLanguage):
    """Make opponents with a picture of the library as their portrait, and place them. Answers `character_ids`."""

    gm_only = GM_ONLY
    label = _("New token")
    type: Literal["add_picture_token"]
    picture: Id
    name: Line | None = Field(None, description="As for `add_opponents`. Without it, one is named after the picture.")
    x: Pixel | None = None
    y: Pixel | None = None
    hidden: bool = False
    like: Line | None = Field(None, description="As for `add_opponents`.")
    fight: bool = Field(False, description="They join the fight. If there is none, they start one with the party.")

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        scene.require_map()
        picture = tx.table.get(LibraryPicture, self.picture)
        # With a count before it, a picture called "20240612 scan" is not read as millions of scans.
        room = tx.world.limits.max_name_length - len("1 x  9999")
        name = self.name or f"1 x {picture.name[:room]}"
        adding = {"id": self.id, "type": "add_opponents", "name": name, "like": self.like, "language": self.language}
        AddOpponents.model_validate(adding).apply(tx, actor)
        keys = tx.answer["character_ids"]
        _portray(tx, [tx.table.all(Character)[key] for key in keys], picture)
        placing = {"id": self.id, "type": "place_tokens", "scene": scene.id, "characters": keys}
        PlaceTokens.model_validate(placing | self.given("x", "y", "hidden")).change(tx, actor, scene)
        if self.fight:
            self._fight(tx, actor, scene, keys)

    def _fight(self, tx: Transaction, actor: Seat, scene: Scene, opponents: list[str]) -> None:
        require_unpaused(tx.table)
        if tx.table.one(Encounter):
            add_members(tx, actor, opponents)
        else:
            members = [*nearest_party(tx.table, scene, opponents), *opponents]
            starting = {"id": self.id, "type": "start_encounter", "characters": members}
            StartEncounter.model_validate(starting).apply(tx, actor)


def _portray(tx: Transaction, characters: list[Character], picture: LibraryPicture) -> None:
    """The picture is cropped as it is for the newest character who has it."""
    newest_first = reversed(list(tx.table.all(Character).values()))
    model = next((c for c in newest_first if c.crop and c.crop.picture == picture.picture), None)
    portrait, crop = (model.portrait, model.crop) if model else (picture.portrait, Crop(picture.picture))
    for character in characters:
        tx.put(replace(character, portrait=portrait, crop=crop))
