"""Random journal commands. See moves.py."""

from tests.properties.picking import Picking

LEAD_UP = {}


class JournalMoves(Picking):
    pass
