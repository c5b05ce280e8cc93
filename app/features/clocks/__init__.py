"""Progress clocks: named rings of segments that the GM fills in as a threat or a project advances."""

from app.engine import Feature
from app.features.clocks import commands, views
from app.features.clocks.model import ProgressClock

FEATURE = Feature(records=[ProgressClock], commands=[commands], views=[views.CLOCKS])
