"""Random commands for folders, and for the pictures of items and sounds. See moves.py."""

from app.features.folders.model import FoldersAndPictures, kind_named
from app.features.loot.folders import items_of
from app.features.loot.model import Holding
from app.features.loot.places import place_holding
from app.features.sounds.model import Sound
from tests.properties.picking import Picking
from tests.properties.prop_moves import UPLOAD

LEAD_UP = {
    "rename_folder": ["add_folder"],
    "move_to_folder": ["add_folder"],
    "remove_folder": ["add_roster_folder", "move_to_folder", "reinforce"],
    "use_as_picture": ["add_things"],
}


class FolderMoves(Picking):
    def _kinds(self):
        return [kind for kind in self.table.features.extensions(FoldersAndPictures) if kind.names(self.table)]

    def _folders(self):
        return [(kind, folder) for kind in self._kinds() for folder in kind.folders(self.table)]

    def add_folder(self):
        name = f"{self.random.randrange(1_000)} {self._word()}"[:100]
        return {"kind": self._any([kind.name for kind in self._kinds()], "scene"), "name": name}

    def add_roster_folder(self):
        return self.add_folder() | {"type": "add_folder", "kind": "character"}

    def remove_folder(self):
        return {"folder": self._any(folder.id for _kind, folder in self._folders())}

    def rename_folder(self):
        return self.remove_folder() | {"name": self.add_folder()["name"]}

    def move_to_folder(self):
        kind, folder = self._any(self._folders(), (kind_named(self.table, "character"), None))
        things = [self._any(kind.names(self.table)) for _ in range(3)]
        return {"kind": kind.name, "members": things, "folder": folder.id if folder and self._flag(0.85) else None}

    def use_as_picture(self):
        places = ((place_holding(self.table, holding), holding) for holding in self.table.all(Holding).values())
        things = [("item", f"{place.id}-{key}") for place, held in places if place for key, _thing in items_of(held)]
        kind, thing = self._any([*things[-2:], *(("sound", key) for key in self.table.all(Sound))], ("sound", "none"))
        return {"kind": kind, "row": thing} | self._any([{"picture": UPLOAD}, {"icon": "sparkles"}, {}])


def the_gm_files_things(chance, table, seats):
    """Even those that the players know, in folders whose names they must not."""
    kinds, steps = table.features.extensions(FoldersAndPictures), []
    for kind in kinds:
        steps.append({"type": "add_folder", "kind": kind.name, "name": f"Act {chance.random()}: the traitor"})
        things = list(kind.names_for(table, seats[0]))
        for folder in kind.folders(table)[-1:] if things else ():
            steps.append({"type": "move_to_folder", "kind": kind.name, "members": things, "folder": folder.id})
    return [(seats[0], step) for step in (*steps, {"type": "undo"}, {"type": "redo"})]
