"""The forecast of a fight: a line-up, played a thousand times on a copy with the game's own rules."""

from app.engine import Feature
from app.features.forecast import wording
from app.features.forecast.routes import api

FEATURE = Feature(routes=[api.router], filters=[wording.rough_percent])
