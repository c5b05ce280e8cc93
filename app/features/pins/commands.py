"""Pinning pages to a scene. No undo step names a page, since another GM may not be one of its readers."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Limits, Seat, Table, Transaction
from app.features.journal.access import may_link
from app.features.journal.model import Page
from app.features.maps.commands.base import OnAScene
from app.features.maps.contents import most_on_one_scene
from app.features.maps.geometry import grid
from app.features.maps.limits import Pixel
from app.features.maps.model import Scene
from app.features.maps.movement.placement import clear_of_tokens
from app.features.pins.model import MAX_PINS, MAX_PINS_IN_ALL, Pin, pins_on
from app.rules import Id, Missing, Refusal, _

_GM_ONLY = _("Only the GM can place or change a pin.")
_TOO_MANY = _("A scene can have at most {limit:,} pins.", limit=MAX_PINS)


class AddPin(OnAScene):
    """Pin a journal page that you can read to a place on a scene. The answer has `pin_id`."""

    gm_only = _GM_ONLY
    label = _("New pin")
    type: Literal["add_pin"]
    page: Id
    x: Pixel
    y: Pixel
    hidden: bool = False
    aside: bool = Field(False, description="If a token is there, take the nearest free cell.")

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        scene.require_map()
        if not _may_open(tx.table, actor, self.page):
            raise Missing(_("There is no such page. It may have been deleted, or no longer be shared with you."))
        _make_room(tx, scene)
        aim = grid.on_scene(scene, (self.x, self.y))
        x, y = clear_of_tokens(tx.table, scene, aim) if self.aside else aim
        tx.put(pin := Pin(*tx.id_and_position(), scene.id, self.page, x, y, self.hidden))
        tx.answer["pin_id"] = pin.id


class OnAPin(OnAScene):
    gm_only = _GM_ONLY
    pin: Id

    def found(self, table: Table, actor: Seat, scene: Scene) -> Pin:
        pin = table.get(Pin, self.pin)
        if pin.scene != scene.id or not _may_open(table, actor, pin.page):
            raise Missing(Pin.spec.missing)
        return pin


class EditPin(OnAPin):
    """Move a pin, or hide it even from the players who may read its page."""

    label = _("Change to a pin")
    type: Literal["edit_pin"]
    x: Pixel | None = None
    y: Pixel | None = None
    hidden: bool | None = None

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        pin = replace(self.found(tx.table, actor, scene), **self.given("x", "y", "hidden"))
        x, y = grid.on_scene(scene, (pin.x, pin.y))
        tx.put(replace(pin, x=x, y=y))


class RemovePin(OnAPin):
    """Take a pin off its scene. Its page stays."""

    label = _("Removal of a pin")
    type: Literal["remove_pin"]

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        tx.drop(self.found(tx.table, actor, scene))


def _may_open(table: Table, seat: Seat, page_id: str) -> bool:
    page = table.find(Page, page_id)
    return page is not None and may_link(page, seat)


def _make_room(tx: Transaction, scene: Scene) -> None:
    """The pins of erased pages go when their room is needed."""
    if len(pins_on(tx.table, scene)) >= MAX_PINS or len(tx.table.all(Pin)) >= MAX_PINS_IN_ALL:
        for pin in tx.table.all(Pin).values():
            if pin.page not in tx.table.all(Page):
                tx.drop(pin)
    if len(pins_on(tx.table, scene)) >= MAX_PINS:
        raise Refusal(_TOO_MANY)


def check_import(table: Table, limits: Limits) -> None:
    if most_on_one_scene(table, Pin) > MAX_PINS:
        raise Refusal(_TOO_MANY)
