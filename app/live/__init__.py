"""Tables in memory, and the connections to them."""

from app.live.connection import Connection, Door, Present
from app.live.hub import Hub
from app.live.ledger import SignedOut
from app.live.room import Room
from app.store import Listing, Unavailable

__all__ = ["Connection", "Door", "Hub", "Listing", "Present", "Room", "SignedOut", "Unavailable"]
