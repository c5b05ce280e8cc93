"""A campaign's settings, and exporting, importing and deleting it."""

from app.engine import Feature
from app.features.campaigns import commands, routes

FEATURE = Feature(commands=[commands], routes=[routes.router])
