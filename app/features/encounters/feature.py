"""The state of a fight, and what a turn allows. The tracker runs it."""

from app.engine import Feature
from app.features.encounters.model import Encounter

FEATURE = Feature(records=[Encounter])
