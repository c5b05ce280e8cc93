"""Leaving an area of effect on a map, and changing or removing it."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from app.engine import Command, Seat, Table, Transaction, require_unpaused
from app.features.areas.footprint import Footprint
from app.features.areas.model import MAX_AREAS_OF_A_PLAYER, MAX_GM_AREAS, AreaOfEffect, areas_on
from app.features.areas.strike import map_of
from app.features.maps.commands.base import OnAScene
from app.features.maps.model import Scene
from app.rules import Aim, Forbidden, Id, Missing, Refusal, _, units_of

_ONLY_THE_GM_HIDES = _("Only the GM can hide an area.")


def _placed(table: Table, scene: Scene, aim: Aim) -> dict[str, Any]:
    """The fields of a record that say where it lies."""
    footprint = Footprint.of(scene, aim, units_of(table.campaign.house_rules))
    x, y = footprint.origin
    return {"shape": footprint.shape, "x": x, "y": y, "reach": footprint.reach, "angle": footprint.angle}


def _changeable(table: Table, actor: Seat, scene: Scene, key: str) -> AreaOfEffect:
    area = table.find(AreaOfEffect, key)
    if area and area.scene == scene.id and (actor.gm or (area.seat_id == actor.id and not area.hidden)):
        return area
    raise Missing(_("There is no such area.") if actor.gm else _("There is no such area of yours."))


class AddArea(Command):
    """Leave an area of effect on the map. The answer has `area_id`."""

    label = _("Area")
    type: Literal["add_area"]
    area: Aim
    hidden: bool = Field(False, description="GM only: for GMs alone.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if not actor.gm:
            require_unpaused(tx.table)
        if self.hidden and not actor.gm:
            raise Forbidden(_ONLY_THE_GM_HIDES)
        scene, author = map_of(tx.table, actor, self.area), None if actor.gm else actor.id
        # A hidden one counts as the GM's, so that a refusal does not tell a player that it is still there.
        count = sum((None if area.hidden else area.seat_id) == author for area in areas_on(tx.table, scene))
        if actor.gm and count >= MAX_GM_AREAS:
            raise Refusal(_("GMs can leave at most {limit} areas on a scene. Remove one first.", limit=MAX_GM_AREAS))
        if not actor.gm and count >= MAX_AREAS_OF_A_PLAYER:
            limit = MAX_AREAS_OF_A_PLAYER
            raise Refusal(_("You can leave at most {limit} areas on a scene. Remove one first.", limit=limit))
        key, position = tx.id_and_position()
        tx.put(AreaOfEffect(key, position, scene.id, author, **_placed(tx.table, scene, self.area), hidden=self.hidden))
        tx.answer["area_id"] = key


class EditArea(OnAScene):
    """Move, turn, resize, hide or show an area of effect. Players change their own."""

    label = _("Change to an area")
    type: Literal["edit_area"]
    area_id: Id
    area: Aim | None = Field(None, description="Its new place, shape and size, on the same scene.")
    hidden: bool | None = Field(None, description="GM only.")

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        if self.hidden is not None and not actor.gm:
            raise Forbidden(_ONLY_THE_GM_HIDES)
        area = _changeable(tx.table, actor, scene, self.area_id)
        if self.area and self.area.scene != scene.id:
            raise Refusal(_("An area cannot move to another scene."))
        tx.put(replace(area, **self.given("hidden"), **(_placed(tx.table, scene, self.area) if self.area else {})))


class RemoveArea(OnAScene):
    """Take an area of effect off the map. Players remove their own."""

    label = _("Removal of an area")
    type: Literal["remove_area"]
    area_id: Id

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        tx.drop(_changeable(tx.table, actor, scene, self.area_id))
