"""Pins: places on a scene that open a page of the journal."""

from app.engine import Feature
from app.features.pins import commands
from app.features.pins.model import PINS, Pin
from app.features.pins.views import PIN

FEATURE = Feature(records=[Pin], commands=[commands], extensions=[PINS, PIN], check_import=commands.check_import)
