import pytest

from app.systems.fast import FAST
from app.systems.percentile import PERCENTILE
from tests.maps.board import Board


@pytest.fixture
def field():
    """Open ground, 20 squares by 10, with Wren at (1, 1) and Tuck at (1, 2)."""
    return Board(FAST)


@pytest.fixture
def percentile():
    return Board(PERCENTILE)


@pytest.fixture
def crypt(field):
    """A wall five squares in, with a closed door in row 1. The Ogre waits behind it."""
    field.gm("add_walls", points=[500, 0, 500, 100])
    field.gm("add_walls", points=[500, 200, 500, 1000])
    field.door = field.gm("add_door", points=[500, 100, 500, 200])["door_id"]
    field.gm("edit_scene", fog="sight")
    field.place("Ogre", 8, 1)
    return field
