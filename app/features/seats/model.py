"""A request to come back to a seat."""

import sys

from app.engine import Int64, Listed, record
from app.rules import _


# Each seat has only a few, which `returning.ask` sees to.
@record(
    table="seat_requests",
    limit=sys.maxsize,
    missing=_("That request has expired, or has been answered."),
    undoable=False,
    exported=False,
)
class SeatRequest(Listed):
    seat_id: str
    token_hash: str
    """Of the token that the asking browser holds already. It opens the seat once a GM agrees."""
    code: str
    """Shown to both, so that the GM can tell a friend's request from a stranger's."""
    expires: Int64
    asker: str
    """The same for requests from one address, which it does not give away."""
