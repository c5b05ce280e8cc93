"""The database: rows are the truth."""

from app.storage.errors import CampaignGone, Conflict, DiskFull, Unavailable, Unusable
from app.storage.locks import Lock
from app.storage.news import News
from app.storage.store import Listing, Store
from app.storage.writes import Commit, Receipt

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
