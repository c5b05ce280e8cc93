"""The story so far: game nights, search, recaps and dice statistics."""

from app.engine import Feature
from app.features.story import commands, milestones, routes

FEATURE = Feature(commands=[commands], routes=[routes.router], after_command=milestones.log_what_is_shown)
