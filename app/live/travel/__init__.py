"""Campaigns that leave this server as a file, arrive as one, or are deleted."""

from app.live.travel.porter import Holding, Porter
from app.live.travel.unpacking import Capacity

__all__ = ["Capacity", "Holding", "Porter"]
