"""The forms and look-ups that the table page fetches when they are opened."""

from app.engine import Feature
from app.features.desk import routes

FEATURE = Feature(routes=[routes.router, routes.api])
