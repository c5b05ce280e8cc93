"""Random campaign commands. See moves.py."""

from tests.properties.picking import Picking

LEAD_UP = {}


class CampaignMoves(Picking):
    pass
