"""The X-Card, lines and veils, check-ins, and stars and wishes."""

from app.engine import Feature
from app.features.safety import commands
from app.features.safety.model import Safety

FEATURE = Feature(records=[Safety], commands=[commands])
