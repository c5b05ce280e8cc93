"""How much a scene, and a campaign's scenes together, can hold."""

from app.rules import Refusal

MAX_SCENES = 200
MAX_TOKENS, MAX_TOKENS_IN_ALL = 500, 5_000
MAX_PARTY_TOKENS, MAX_MOVED_BY_A_PLAYER = 50, 10
MAX_WALLS, MAX_WALLS_IN_ALL = 10_000, 100_000
MANY_WALLS = 100
"""With more on a scene, work on its walls leaves the event loop."""
MAX_DOORS, MAX_LIGHTS = 1_000, 500
MAX_GM_DRAWINGS, MAX_PLAYER_DRAWINGS = 300, 100
MAX_LABEL = 200
MAX_PAINTED_CORNERS, MAX_EXPLORED_CORNERS = 4_000, 100_000
MAX_CROSSINGS = 300
MAX_WAYPOINTS = 20
MAX_CELLS_SEARCHED = 3_000
"""In finding the way of one move."""
MAX_SHADOWS = 2_000
"""Edges of shadows, in what one token sees or one light reaches."""


def within(count: int, limit: int, what: str, whose: str = "A scene") -> None:
    if count > limit:
        raise Refusal(f"{whose} can have at most {limit:,} {what}.")
