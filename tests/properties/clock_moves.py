"""Random commands for progress clocks. See moves.py."""

from app.features.clocks.model import ProgressClock
from tests.properties.picking import Picking

LEAD_UP = {"tick_clock": ["add_clock"], "edit_clock": ["add_clock"], "remove_clock": ["add_clock", "add_clock"]}


class ClockMoves(Picking):
    def add_clock(self):
        return {"name": self._word(), "segments": self.random.randint(2, 8), "secret": self._flag()}

    def tick_clock(self):
        return self.remove_clock() | {"by": self._any([1, 1, -1, 5])}

    def edit_clock(self):
        change = self._any([{"segments": 3}, {"name": self._word()}, {"secret": self._flag()}])
        return self.remove_clock() | change

    def remove_clock(self):
        return {"clock": self._any(self.table.all(ProgressClock))}


def the_gm_keeps_secret_clocks(chance, table, seats):
    ticks = [{"type": "tick_clock", "clock": key, "by": chance.randint(-2, 2)} for key in _made_in_secret(table)]
    return [(seats[0], command) for command in ({"type": "add_clock", "name": "Doom", "secret": True}, *ticks[-2:])]


def _made_in_secret(table):
    return [clock.id for clock in table.all(ProgressClock).values() if clock.name == "Doom"]
