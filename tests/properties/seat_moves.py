"""Random answers to requests for a seat. See moves.py."""

from tests.properties.picking import Picking

ASKED_FOR = "asked for "
"""With a seat's id, in place of a request's. No command makes a request, so `Evening.send` makes it first."""


class SeatMoves(Picking):
    def let_in(self):
        return {"request": ASKED_FOR + self._any(key for key, seat in self.table.seats.items() if not seat.display)}

    turn_away = let_in


def a_stranger_is_turned_away(chance, table, seats):
    return [(seats[0], {"type": "turn_away", **SeatMoves(chance, table).turn_away()})]
