"""Story time between fights: the story clock, journeys, rests and long tasks."""

from app.engine import Feature
from app.features.downtime import commands, views

FEATURE = Feature(commands=[commands], views=[views.CLOCK, views.TASKS])
