"""The one search. The server finds things by name, and the page adds its own commands."""

from app.engine import Feature
from app.features.search import commands, routes

FEATURE = Feature(commands=[commands], routes=[routes.router])
