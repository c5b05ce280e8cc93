"""The database: rows are the truth."""

from app.storage.catch_up import CatchUp
from app.storage.errors import Conflict, DiskFull, Unavailable, Unplayable, Unusable
from app.storage.locks import Lock
from app.storage.store import SeatListing, Store
from app.storage.writes import Commit, Receipt
