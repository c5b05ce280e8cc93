"""Random map commands. See moves.py."""

from tests.properties.picking import Picking

LEAD_UP = {}


class MapMoves(Picking):
    pass
