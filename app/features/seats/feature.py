"""Who sits at the table, and the pages and links that lead there."""

from app.engine import Feature
from app.features.seats import commands, views
from app.features.seats.routes import display, lobby

FEATURE = Feature(commands=[commands], routes=[lobby.router, display.router], views=[views.SEATS])
