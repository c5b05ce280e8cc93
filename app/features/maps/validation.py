"""The checks on imported maps that go beyond the bounds of their fields."""

from collections import Counter

import shapely

from app.engine import Limits, Table
from app.features.maps import limits
from app.features.maps.geometry import areas
from app.features.maps.model import Area, Drawing, Paint, Scene, Sight, Walls
from app.rules import Refusal

_MOST_CORNERS = 2 * limits.MAX_EXPLORED_CORNERS


def check_import(table: Table, server_limits: Limits) -> None:
    require_walls_fit(table, 0, 0)
    drawings = table.all(Drawing).values()
    most = max(Counter(drawing.scene for drawing in drawings).values(), default=0)
    limits.within(most, limits.MAX_GM_DRAWINGS + limits.MAX_PLAYER_DRAWINGS, "drawings")
    for drawing in drawings:
        count = len(drawing.points)
        _require(count == 2 if drawing.text else count >= 4 and count % 2 == 0, "a drawing has too much or too little")
    for paint in table.all(Paint).values():
        _check_areas(paint.revealed, paint.covered, paint.hindering)
    for sight in table.all(Sight).values():
        _check_areas(sight.live, sight.explored, sight.ground or "", sight.forgotten)


def _check_areas(*packed: Area) -> None:
    for area in filter(None, packed):
        try:
            ground = areas.unpack(area)
        except (ValueError, NotImplementedError, shapely.errors.ShapelyError) as error:
            raise _damaged("its fog cannot be read") from error
        flat = isinstance(ground, shapely.Polygon | shapely.MultiPolygon) and not (ground.has_z or ground.has_m)
        near = flat and all(abs(bound) <= 1e9 for bound in ground.bounds)
        _require(near and areas.corners(ground) <= _MOST_CORNERS and ground.is_valid, "its fog is not an area")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise _damaged(otherwise)


def _damaged(how: str) -> Refusal:
    return Refusal(f"A map is damaged: {how}.")


def require_walls_fit(table: Table, present: int, more: int) -> None:
    limits.within(present + more, limits.MAX_WALLS, "walls")
    limits.within(
        sum(len(walls.segments) for walls in table.all(Walls).values()) + more,
        limits.MAX_WALLS_IN_ALL,
        "walls",
        "A campaign",
    )


def require_room(table: Table, walls: int = 0, doors: int = 0, lights: int = 0) -> None:
    """For one more scene, with these on it."""
    limits.within(len(table.all(Scene)) + 1, limits.MAX_SCENES, "scenes", "A campaign")
    require_walls_fit(table, 0, walls)
    limits.within(doors, limits.MAX_DOORS, "doors")
    limits.within(lights, limits.MAX_LIGHTS, "lights")
