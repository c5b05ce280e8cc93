"""The host's buttons that start and stop the tunnel."""

from app.engine import Feature
from app.features.sharing import routes

FEATURE = Feature(routes=[routes.router])
