"""Tables in memory, and the connections to them."""

from app.engine.access import SignedOut
from app.realtime.connection import Connection, FrameEncoder, Snapshot
from app.realtime.hub import DATABASE_FRAMES, Hub
from app.realtime.offload import offload
from app.realtime.rate_limits import RateLimits
from app.realtime.room import Room
from app.storage import SeatListing, Unavailable, Unplayable
