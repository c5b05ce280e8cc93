"""How much a scene, and a campaign's scenes together, can hold."""

from app.rules import Refusal
from app.table.state import Table

MAX_SCENES = 200
MAX_TOKENS, MAX_TOKENS_IN_ALL = 500, 5_000
MAX_PARTY_TOKENS, MAX_MOVED_BY_A_PLAYER = 50, 10
MAX_WALLS, MAX_WALLS_IN_ALL = 10_000, 100_000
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


def require_walls_fit(table: Table, present: int, more: int) -> None:
    within(present + more, MAX_WALLS, "walls")
    within(sum(len(walls.segments) for walls in table.walls.values()) + more, MAX_WALLS_IN_ALL, "walls", "A campaign")


def require_room(table: Table, walls: int = 0, doors: int = 0, lights: int = 0) -> None:
    """For one more scene, with these on it."""
    within(len(table.scenes) + 1, MAX_SCENES, "scenes", "A campaign")
    require_walls_fit(table, 0, walls)
    within(doors, MAX_DOORS, "doors")
    within(lights, MAX_LIGHTS, "lights")
