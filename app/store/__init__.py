"""The database: rows are the truth."""

from app.store.errors import Conflict, Unavailable, Unusable
from app.store.locks import Lock
from app.store.news import News
from app.store.store import Listing, Store
from app.store.writes import Commit, Receipt

__all__ = ["Commit", "Conflict", "Listing", "Lock", "News", "Receipt", "Store", "Unavailable", "Unusable"]
