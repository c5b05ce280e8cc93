"""Characters in files, in rosters and on paper."""

from app.engine import Feature
from app.features.character_files import commands, routes

FEATURE = Feature(commands=[commands], routes=[routes.router])
