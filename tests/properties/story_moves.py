"""Random story commands. See moves.py."""

from tests.properties.picking import Picking

LEAD_UP = {}


class StoryMoves(Picking):
    def begin_night(self):
        return {"title": self._any(["", self._word()])}
