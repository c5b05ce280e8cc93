"""A campaign's settings, and exporting, importing and deleting it."""

from app.engine import Feature
from app.features.campaigns import commands, routes, views

FEATURE = Feature(commands=[commands], routes=[routes.api, routes.pages], views=[views.CAMPAIGN])
