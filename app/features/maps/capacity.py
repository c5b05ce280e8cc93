"""Whether a campaign has room for more walls or another scene."""

from app.engine import Table
from app.features.maps.limits import MAX_DOORS, MAX_LIGHTS, MAX_SCENES, MAX_WALLS, MAX_WALLS_IN_ALL, within
from app.features.maps.model import Scene, Walls


def require_walls_fit(table: Table, present: int, more: int) -> None:
    within(present + more, MAX_WALLS, "walls")
    within(
        sum(len(walls.segments) for walls in table.all(Walls).values()) + more, MAX_WALLS_IN_ALL, "walls", "A campaign"
    )


def require_room(table: Table, walls: int = 0, doors: int = 0, lights: int = 0) -> None:
    """For one more scene, with these on it."""
    within(len(table.all(Scene)) + 1, MAX_SCENES, "scenes", "A campaign")
    require_walls_fit(table, 0, walls)
    within(doors, MAX_DOORS, "doors")
    within(lights, MAX_LIGHTS, "lights")
