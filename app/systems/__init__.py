"""The registry of games."""

from app.systems.custom import CUSTOM
from app.systems.fast import FAST
from app.systems.percentile import PERCENTILE

SYSTEMS = {system.id: system for system in (FAST, PERCENTILE, CUSTOM)}
