"""Random story commands. See moves.py."""

from tests.properties.picking import Picking

LEAD_UP = {}


class StoryMoves(Picking):
    pass
