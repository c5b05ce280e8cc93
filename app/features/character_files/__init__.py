"""Characters in files, in rosters and on paper."""

from app.engine import Feature
from app.features.character_files import commands
from app.features.character_files.routes import files, rosters

FEATURE = Feature(commands=[commands], routes=[files.router, rosters.router, files.page_router])
