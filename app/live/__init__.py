"""Tables in memory, and the connections to them."""

from app.live.connection import Connection, Door, Present
from app.live.doorway import viewing
from app.live.hub import DATABASE_FRAMES, Hub
from app.live.ledger import SignedOut
from app.live.pace import Allowance
from app.live.room import Room
from app.store import Listing, Unavailable

__all__ = [
    "DATABASE_FRAMES",
    "Allowance",
    "Connection",
    "Door",
    "Hub",
    "Listing",
    "Present",
    "Room",
    "SignedOut",
    "Unavailable",
    "viewing",
]
