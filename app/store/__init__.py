"""The database: rows are the truth."""

from app.store.errors import Conflict, Unavailable, Unusable
from app.store.store import Listing, Store
from app.store.writes import Commit, Receipt

__all__ = ["Commit", "Conflict", "Listing", "Receipt", "Store", "Unavailable", "Unusable"]
