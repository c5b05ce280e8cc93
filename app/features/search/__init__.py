"""The one search. The server finds things by name, and the page adds its own commands."""

from app.engine import Feature
from app.features.search import routes

FEATURE = Feature(routes=[routes.router])
