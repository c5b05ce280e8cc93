"""State + viewer -> what that viewer may see. Nothing reaches a page or a socket except through here."""

from app.views.broadcast import Broadcast, Projections, Update
from app.views.desk import amendment_view, desk_view, journey_view, reference_view
from app.views.log import LogPages, log_page
from app.views.standing import View
from app.views.table import part_view, table_view

__all__ = [
    "Broadcast",
    "LogPages",
    "Projections",
    "Update",
    "View",
    "amendment_view",
    "desk_view",
    "journey_view",
    "log_page",
    "part_view",
    "reference_view",
    "table_view",
]
