import pytest

from app.features.characters.portraits import StoredPicture
from app.features.picture_library.commands import AddPicture
from app.systems.fast import FAST
from tests.maps.board import Board
from tests.support.clients import serving


class Furnished(Board):
    """Its library has a rug, twice as wide as it is high."""

    def __init__(self):
        super().__init__(FAST)
        self.rug = self.add_picture("Rug")

    def add_picture(self, name):
        stored = StoredPicture(f"whole{name}", f"square{name}", 400, 200, f"digest{len(name)}")
        return self.serve(AddPicture(id=name, name=name, stored=stored))["picture_id"]

    def lay(self, x, y, **more):
        return self.gm("add_prop", picture=self.rug, x=x, y=y, **more)["prop_id"]

    def props(self, who, **watch):
        return self.items(who, "prop", **watch)


@pytest.fixture
def hall():
    """Open ground, 20 squares by 10, with Wren at (1, 1) and Tuck at (1, 2)."""
    return Furnished()


@pytest.fixture
def crypt(hall):
    """Line of sight, and a wall five squares in with a closed door in row 1."""
    hall.gm("add_walls", points=[500, 0, 500, 100])
    hall.gm("add_walls", points=[500, 200, 500, 1000])
    hall.door = hall.gm("add_door", points=[500, 100, 500, 200])["door_id"]
    hall.gm("edit_scene", fog="sight")
    return hall


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with serving("sqlite", tmp_path_factory.mktemp("props")) as site:
        yield site


@pytest.fixture
def gm(site):
    return site.found()


@pytest.fixture
def ann(gm):
    return gm.guest("Ann")
