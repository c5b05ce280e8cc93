"""The limits that span several records, and the checks on an imported campaign's maps."""

import shapely

from app.engine import Limits, Table
from app.features.maps import limits
from app.features.maps.contents import most_on_one_scene
from app.features.maps.geometry import areas
from app.features.maps.model import Area, Drawing, Explored, Paint, Sight, Token, Walls
from app.rules import Refusal, _

_MOST_CORNERS = 2 * limits.MAX_EXPLORED_CORNERS


def require_room_for_walls(table: Table, more: int) -> None:
    if sum(len(walls.segments) for walls in table.all(Walls).values()) + more > limits.MAX_WALLS_IN_ALL:
        raise Refusal(_("A campaign can have at most {limit:,} walls.", limit=limits.MAX_WALLS_IN_ALL))


def require_room_for_tokens(table: Table, more: int) -> None:
    if len(table.all(Token)) + more > limits.MAX_TOKENS_IN_ALL:
        raise Refusal(_("A campaign can have at most {limit:,} tokens.", limit=limits.MAX_TOKENS_IN_ALL))


def check_import(table: Table, server_limits: Limits) -> None:
    require_room_for_walls(table, 0)
    drawings, most = table.all(Drawing).values(), limits.MAX_GM_DRAWINGS + limits.MAX_PLAYER_DRAWINGS
    if most_on_one_scene(table, Drawing) > most:
        raise Refusal(_("A scene can have at most {limit:,} drawings.", limit=most))
    for drawing in drawings:
        count = len(drawing.points)
        if not (count == 2 if drawing.text else count >= 4 and count % 2 == 0):
            raise Refusal(_("A map is damaged: a drawing has too much or too little."))
    for paint in table.all(Paint).values():
        _check_areas(paint.revealed, paint.covered, paint.hindering)
    for sight in table.all(Sight).values():
        _check_areas(sight.live, sight.explored, sight.forgotten)
    _check_areas(*(part.area for part in table.all(Explored).values()))


def _check_areas(*packed: Area) -> None:
    for area in filter(None, packed):
        try:
            ground = areas.unpack(area)
        except (ValueError, NotImplementedError, shapely.errors.ShapelyError) as error:
            raise Refusal(_("A map is damaged: its fog cannot be read.")) from error
        flat = isinstance(ground, shapely.Polygon | shapely.MultiPolygon) and not (ground.has_z or ground.has_m)
        near = flat and all(abs(bound) <= 1e9 for bound in ground.bounds)
        if not (near and areas.corners(ground) <= _MOST_CORNERS and ground.is_valid):
            raise Refusal(_("A map is damaged: its fog is not an area."))
