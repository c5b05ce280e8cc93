"""Campaigns that leave this server as a file, arrive as one, or are deleted."""

from app.live.campaign_file.transfers import Transfers
from app.live.campaign_file.unpacking import Capacity

__all__ = ["Capacity", "Transfers"]
