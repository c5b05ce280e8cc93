"""Characters: who plays them, who knows of them, and their portraits."""

from app.engine import Feature
from app.features.characters import commands, routes
from app.features.characters.model import Character

FEATURE = Feature(records=[Character], commands=[commands], routes=[routes.router], check_import=commands.check_import)
