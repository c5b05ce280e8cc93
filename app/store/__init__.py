"""The database: rows are the truth."""

from app.store.errors import CampaignGone, Conflict, DiskFull, Unavailable, Unusable
from app.store.locks import Lock
from app.store.news import News
from app.store.store import Listing, Store
from app.store.writes import Commit, Receipt

__all__ = [
    "CampaignGone",
    "Commit",
    "Conflict",
    "DiskFull",
    "Listing",
    "Lock",
    "News",
    "Receipt",
    "Store",
    "Unavailable",
    "Unusable",
]
