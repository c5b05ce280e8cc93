"""Shaping the game of a campaign that defines its own: the sheet, the rolls, the turn order, and game files."""

from app.engine import Feature
from app.features.game_editor import commands

FEATURE = Feature(commands=[commands], check_import=commands.check_import)
