"""Random commands for the picture library, props and pins. See moves.py."""

from PIL import Image

from app.features.characters.portraits import StoredPicture
from app.features.journal.model import Page
from app.features.maps.geometry import areas, grid
from app.features.maps.visibility import Vision
from app.features.picture_library.commands import AddPicture
from app.features.picture_library.model import LibraryPicture
from app.features.pins.model import Pin
from app.features.props.model import Prop, props_on
from tests.maps.pictures.files import saved
from tests.properties.map_moves import MapMoves

UPLOAD = "upload"
"""In place of a picture's id: the evening adds one to the library first."""
BUSY = ["add_prop", "edit_prop"]
LEAD_UP = {
    **{kind: ["add_prop"] for kind in ("edit_prop", "copy_prop", "remove_prop")},
    "add_pin": ["add_page", "share_page"],
    **{kind: ["add_page", "add_pin"] for kind in ("edit_pin", "remove_pin")},
}


async def upload(night, command_id):
    data, gm = saved(Image.new("RGB", (8, 4), "teal"), "WEBP"), next(s for s in night.table.seats.values() if s.gm)
    files = [await night.hub.files.add(night.room.id, data) for _ in range(2)]
    stored = StoredPicture(*files, 8, 4, command_id.replace("x", "-"))
    return (await night.room.execute(gm, AddPicture(id=command_id, name="Rug", stored=stored)))["picture_id"]


class PropMoves(MapMoves):
    def _on_the_scene(self, kind):
        return self._any(key for key, record in self.table.all(kind).items() if record.scene == self._scene.id)

    def remove_picture(self):
        return {"picture": self._any(self.table.all(LibraryPicture), UPLOAD)}

    def rename_picture(self):
        return self.remove_picture() | {"name": self._word()}

    def use_as_portrait(self):
        return self.remove_picture() | self._character()

    def _picture_placed(self):
        return self._here(**self.remove_picture(), **self._spot(), hidden=self._flag(0.2))

    def place_opponents(self):
        return self._here(name=self._word(), **self._spot())

    def add_picture_token(self):
        return self._picture_placed() | {"fight": self._flag(0.3), "like": self._any([None, None, "Bandit"])}

    def add_prop(self):
        return self._picture_placed() | {"width": self._any([None, 60, 450])}

    def remove_prop(self):
        return self._here(prop=self._on_the_scene(Prop))

    copy_prop = remove_prop

    def edit_prop(self):
        shapes = [self._spot(), self._spot() | {"snap": True}, {"turn": self.random.randrange(360), "width": 300}]
        flags = [{"stack": self._any(["top", "bottom"])}, {"hidden": self._flag()}, {"locked": self._flag(0.2)}]
        return self.remove_prop() | self._any([*shapes, *flags])

    def add_pin(self):
        gms = {seat.id for seat in self.table.seats.values() if seat.gm}
        pages = [page.id for page in self.table.all(Page).values() if page.public or page.owner_id in gms]
        return self._here(page=self._any(pages), **self._spot())

    def remove_pin(self):
        return self._here(pin=self._on_the_scene(Pin))

    def edit_pin(self):
        return self.remove_pin() | self._any([self._spot(), {"hidden": self._flag()}])


def the_gm_furnishes_in_secret(chance, table, seats):
    """Hidden props and pins anywhere, and a prop out of sight, which is taken back before the party can walk there."""
    gm, ann, _bob = seats
    moves = PropMoves(chance, table)
    steps = [moves._here(type="add_prop", picture=UPLOAD, hidden=True, **moves._spot())]
    hidden = [prop.id for prop in props_on(table, moves._scene) if prop.hidden and prop.id.startswith("h")]
    steps += [moves._here(type="edit_prop", prop=key, stack="top", **moves._spot()) for key in hidden[-1:]]
    vision, (x, y) = Vision.of(table, moves._scene, ann), grid.on_scene(moves._scene, moves._points(1))
    if not areas.contains_each(vision.in_sight, [(x, y)], 30)[0]:
        steps += [moves._here(type="add_prop", picture=UPLOAD, x=x, y=y, width=12), {"type": "undo"}]
    unshared = [page.id for page in table.all(Page).values() if page.id.startswith("h") and not page.readable_by(ann)]
    steps += [moves._here(type="add_pin", page=key, **moves._spot()) for key in unshared[-1:]]
    return [(gm, step) for step in steps]
