"""The games that tests run over."""

from app.systems import SYSTEMS

FIXED_GAMES = {name: SYSTEMS[name] for name in ("fast", "percentile")}
"""The built-in games that have rules and ready characters without any set-up."""
GAMES = [*FIXED_GAMES, "custom"]
"""With the one that each campaign defines for itself."""
