"""Who sits at the table, and the pages and links that lead there."""

from app.engine import Feature
from app.features.seats import commands, routes, views

FEATURE = Feature(commands=[commands], routes=[routes.router], views=[views.SEATS])
