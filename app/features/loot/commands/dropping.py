"""Leaving a thing on the map, in a chest."""

from dataclasses import dataclass

from pydantic import InstanceOf

from app.engine import Seat, Transaction
from app.features.loot.commands.containers import AddContainer
from app.features.loot.commands.things import MoveThings
from app.features.loot.contents import Contents
from app.features.loot.model import Container
from app.features.loot.places import kept_place
from app.features.maps.commands.base import OnAScene
from app.features.maps.geometry import grid
from app.features.maps.limits import Pixel
from app.features.maps.model import Scene
from app.features.maps.movement.placement import clear_of_tokens
from app.features.props.commands import EditProp, lay_on_top
from app.features.props.model import Place, Prop
from app.rules import Id, _

GM_ONLY = _("Only the GM can leave a thing on the map.")
_CELLS_WIDE = 0.85


@dataclass(frozen=True)
class Chest:
    """The stored picture of one."""

    file: str
    digest: str
    width: int
    height: int


class LeaveOnTheMap(OnAScene):
    """Move a stack into a new secret container on a new prop. Only the server sends it, since it names a file."""

    gm_only = GM_ONLY
    held_by_pause = True
    label = _("Loot on the map")
    place: Id
    thing: Id
    x: Pixel
    y: Pixel
    chest: InstanceOf[Chest]

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        scene.require_map()
        source = Contents(tx.table, kept_place(tx.table, actor, self.place))
        name, container = source.get(self.thing).name, tx.table.find(Container, self.place)
        prop = tx.table.find(Prop, container.prop or "") if container else None
        x, y = clear_of_tokens(tx.table, scene, grid.on_scene(scene, grid.snapped(scene, (self.x, self.y))))
        if prop and prop.scene == scene.id and len(source.things) == 1:
            # It lies on this map by itself already, and must not leave an empty chest behind.
            EditProp(id=self.id, type="edit_prop", scene=scene.id, prop=prop.id, x=x, y=y).change(tx, actor, scene)
            tx.answer["container_id"] = self.place
        else:
            chest, width = self.chest, scene.cell * _CELLS_WIDE
            place = Place(x, y, width, width * chest.height / chest.width, turn=0.0, layer=0, version="")
            lay_on_top(tx, scene, Prop("", 0, scene.id, name, chest.file, chest.digest, chest.width, place))
            AddContainer(id=self.id, type="add_container", name=name, prop=tx.answer["prop_id"]).apply(tx, actor)
            to = tx.answer["container_id"]
            MoveThings(id=self.id, type="move_things", place=self.place, thing=self.thing, to=to).apply(tx, actor)
        tx.undo_subject = name
