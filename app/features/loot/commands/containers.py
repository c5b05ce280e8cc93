"""The GM's containers: preparing one, opening it, and making one of what the fallen carried."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, CommandInLanguage, Seat, Transaction, seated
from app.features.characters.model import playable, witnesses_of
from app.features.loot.commands.things import TypedList, add_typed
from app.features.loot.contents import Contents
from app.features.loot.model import Container, Holding, Thing
from app.features.loot.places import place_of
from app.features.loot.telling import list_of, tell
from app.features.props.model import Prop
from app.rules import Event, Id, Line, Refusal, Stale, _, pgettext

OPENED = Event("loot.opened", "{name} is open: {things}.")
OPENED_EMPTY = Event("loot.opened_empty", "{name} is open, and empty.")
CLOSED = Event("loot.closed", "{name} is out of reach.")


class ContainerCommand(Command):
    gm_only = _("Only the GM can prepare, open or close a container.")


class AddContainer(ContainerCommand, CommandInLanguage):
    """Make a secret container. The answer has `container_id`."""

    label = _("New container")
    type: Literal["add_container"]
    name: Line
    text: TypedList = ""
    prop: Id | None = None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        container = _linked(tx, _new_container(tx, self.name), self.prop)
        if self.text.strip():
            add_typed(tx, actor, place_of(container), self.text, self.typed_in)


class EditContainer(ContainerCommand):
    """Rename a container, or link it to a prop."""

    label = pgettext("noun", "Edit")
    type: Literal["edit_container"]
    container: Id
    name: Line | None = None
    prop: Id | None = Field(None, description="Null ends the link. Left out, the link stays.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        container = replace(tx.table.get(Container, self.container), **self.given("name"))
        tx.put(container)
        if "prop" in self.model_fields_set:
            _linked(tx, container, self.prop)
        tx.undo_subject = container.name


class OpenContainer(ContainerCommand):
    """Let the players see what is in a container, and take it."""

    held_by_pause = True
    label = _("Opening")
    type: Literal["open_container"]
    container: Id
    seats: list[Id] | None = Field(None, max_length=1_000, description="Only these players. Null is the whole party.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        container = tx.table.get(Container, self.container)
        seats = None if self.seats is None else [seated(tx.table, key).id for key in self.seats]
        if seats == []:
            raise Refusal(_("Tick at least one player."), field="seats")
        _open(tx, container, seats)


class CloseContainer(ContainerCommand):
    """Make a container secret again, with what is left in it."""

    label = _("Closing")
    type: Literal["close_container"]
    container: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        container = tx.table.get(Container, self.container)
        tx.put(replace(container, access="secret", seats=()))
        _tell_closed(tx, container)


class RemoveContainer(ContainerCommand):
    """Delete a container. If anything is in it, this asks first."""

    label = _("Deletion")
    type: Literal["remove_container"]
    container: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        container = tx.table.get(Container, self.container)
        things = _things_in(tx, container)
        if things and not self.confirm:
            raise Refusal(_("This deletes what is still in it: {things}.", things=list_of(tx.table, things)), "confirm")
        if holding := tx.table.find(Holding, Holding.key(container.id)):
            tx.drop(holding)
        tx.drop(container)
        _tell_closed(tx, container)


class LootCharacters(ContainerCommand):
    """Move all that some characters carry into a new container, which is open to those who have met them all."""

    held_by_pause = True
    label = _("Looting")
    type: Literal["loot_characters"]
    characters: list[Id] = Field(min_length=1, max_length=200, title=_("The list of characters"))
    name: Line | None = Field(None, description="The container's. Left out, it is the one character's, or `Spoils`.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        characters = [playable(tx.table, actor, key) for key in dict.fromkeys(self.characters)]
        container = _new_container(tx, self.name or (characters[0].name if len(characters) == 1 else "Spoils"))
        spoils = Contents(tx.table, place_of(container))
        for body in (Contents(tx.table, place_of(character)) for character in characters):
            for key, _thing in body.listed():
                spoils.add(body.take(key))
            body.save(tx)
        if not spoils.things:
            raise Stale(_("There is nothing left to loot."))
        spoils.save(tx)
        if (witnesses := witnesses_of(characters)) != set():
            _open(tx, container, witnesses)


def _things_in(tx: Transaction, container: Container) -> list[Thing]:
    return [thing for _key, thing in Contents(tx.table, place_of(container)).listed()]


def _new_container(tx: Transaction, name: str) -> Container:
    tx.put(container := Container(*tx.id_and_position(), tx.world.limits.name(name)))
    # Made now, so that undoing the first thing put in does not depend on the rest.
    tx.put(Holding(Holding.key(container.id), tx.id_and_position()[1], container=container.id))
    tx.answer["container_id"], tx.undo_subject = container.id, container.name
    return container


def _linked(tx: Transaction, container: Container, prop_id: str | None) -> Container:
    """A prop stands for one container, so any other lets go of it."""
    if prop_id:
        tx.table.get(Prop, prop_id)
        for other in [each for each in tx.table.all(Container).values() if each.prop == prop_id]:
            tx.put(replace(other, prop=None))
    tx.put(linked := replace(container, prop=prop_id))
    return linked


def _open(tx: Transaction, container: Container, seats: Collection[str] | None) -> None:
    ids = tuple(key for key in tx.table.seats if key in (seats or ()))
    opened = replace(container, access="party" if seats is None else "seats", seats=ids)
    if opened == container:
        return
    tx.put(opened)
    tx.undo_subject = opened.name
    things = _things_in(tx, opened)
    line = OPENED(name=opened.name, things=list_of(tx.table, things)) if things else OPENED_EMPTY(name=opened.name)
    tell(tx, opened.readers, line)


def _tell_closed(tx: Transaction, container: Container) -> None:
    tx.undo_subject = container.name
    if container.access != "secret":
        tell(tx, container.readers, CLOSED(name=container.name))
