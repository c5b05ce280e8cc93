"""Shaping the game of a campaign that defines its own: the sheet, the rolls, the turn order, and game files."""

from app.engine import Feature
from app.features.game_editor import commands, routes, views

FEATURE = Feature(
    commands=[commands],
    views=[views.EDITOR],
    routes=[routes.router, routes.page_router],
    check_import=commands.check_import,
)
