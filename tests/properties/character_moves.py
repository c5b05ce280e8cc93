"""Random character commands. See moves.py."""

from tests.properties.picking import Picking

LEAD_UP = {}


class CharacterMoves(Picking):
    pass
