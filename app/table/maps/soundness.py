"""Whether maps that came from a file are ones that commands could have made."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any

import shapely
from pydantic import Field, TypeAdapter, ValidationError

from app.rules import Refusal, explain
from app.table.maps import areas, limits
from app.table.maps.inputs import Colour, Glow, Scale, Size
from app.table.maps.records import Area, Drawing, Fittings, Layer, Paint, Scene, Sight, Token, Walls
from app.table.state import Table

# Looser than commands are, since a new picture scales all that is on a scene.
_FAR = 1e9
_Number = Annotated[float, Field(ge=-_FAR, le=_FAR, allow_inf_nan=False)]
_Length = Annotated[float, Field(ge=1e-4, le=_FAR, allow_inf_nan=False)]
_Side = Annotated[int, Field(ge=1, le=100_000)]
_Count = Annotated[int, Field(ge=0, le=10**9)]
_MOST_CORNERS = 2 * limits.MAX_EXPLORED_CORNERS


def require_sound(table: Table) -> None:
    """It takes a while for large maps, and is safe in a thread."""
    limits.within(len(table.scenes), limits.MAX_SCENES, "scenes", "A campaign")
    limits.require_walls_fit(table, 0, 0)
    placed: list[Token | Drawing] = [*table.tokens.values(), *table.drawings.values()]
    layers: list[Layer] = [*table.walls.values(), *table.fittings.values(), *table.paints.values()]
    on_scenes = [record.scene for record in placed] + [part.scene for part in layers]
    on_scenes += [table.showing.scene] if table.showing else []
    _require(all(key in table.scenes for key in on_scenes), "something stands on a scene that is missing")
    _require(all(part.id == part.key(part.scene) for part in (*layers, *table.sights.values())), "a layer is misnamed")
    _check_scenes(table.scenes.values())
    _check_tokens(list(table.tokens.values()))
    _check_drawings(list(table.drawings.values()))
    for part in (*layers, *table.sights.values()):
        _check_layer(part)


def _check_scenes(scenes: Iterable[Scene]) -> None:
    for scene in scenes:
        _check(tuple[_Side, _Side, _Length, Scale], (scene.width, scene.height, scene.cell, scene.scale))
        _check(list[_Number], [scene.offset_x, scene.offset_y])


def _check_tokens(tokens: list[Token]) -> None:
    limits.within(
        len(tokens), limits.MAX_TOKENS_IN_ALL + limits.MAX_SCENES * limits.MAX_PARTY_TOKENS, "tokens", "A campaign"
    )
    _require(all(token.id == Token.key(token.scene, token.character) for token in tokens), "a token is misnamed")
    _check(list[tuple[_Number, _Number, Size, Glow]], [(t.x, t.y, t.size, t.light) for t in tokens])


def _check_drawings(drawings: list[Drawing]) -> None:
    most = max(Counter(drawing.scene for drawing in drawings).values(), default=0)
    limits.within(most, limits.MAX_GM_DRAWINGS + limits.MAX_PLAYER_DRAWINGS, "drawings")
    for drawing in drawings:
        count = len(drawing.points)
        fitting = count == 2 if drawing.text else 4 <= count <= 1_000 and count % 2 == 0
        _require(fitting and len(drawing.text) <= limits.MAX_LABEL, "a drawing has too much or too little")
        _check(tuple[list[_Number], Colour, _Length], (drawing.points, drawing.colour, drawing.width))


def _check_layer(part: Layer) -> None:
    match part:
        case Walls():
            limits.within(len(part.segments), limits.MAX_WALLS, "walls")
            _check(list[list[_Number]], list(part.segments.values()))
        case Fittings():
            limits.within(len(part.doors), limits.MAX_DOORS, "doors")
            limits.within(len(part.lights), limits.MAX_LIGHTS, "lights")
            _check(list[list[_Number]], [door.points for door in part.doors.values()])
            lights = [(light.x, light.y, light.radius, light.colour) for light in part.lights.values()]
            _check(list[tuple[_Number, _Number, _Length, Colour]], lights)
        case Paint():
            _check(_Count, part.era)
            _check_areas(part.revealed, part.covered, part.hindering)
        case Sight():
            _check(tuple[_Count, _Count], (part.era, part.width))
            limits.within(len(part.unnoticed_doors), limits.MAX_DOORS, "doors")
            _check_areas(part.live, part.explored, part.ground or "", part.forgotten)


def _check_areas(*packed: Area) -> None:
    for area in filter(None, packed):
        try:
            ground = areas.unpack(area)
        except (ValueError, NotImplementedError, shapely.errors.ShapelyError) as error:
            raise _damaged("its fog cannot be read") from error
        flat = isinstance(ground, shapely.Polygon | shapely.MultiPolygon) and not (ground.has_z or ground.has_m)
        _require(flat and areas.corners(ground) <= _MOST_CORNERS and ground.is_valid, "its fog is not an area")
        _check(list[_Number], ground.bounds)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _check(kind: Any, value: object) -> None:
    try:
        _adapter(kind).validate_python(value)
    except ValidationError as error:
        raise _damaged(explain(error.errors())) from error


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise _damaged(otherwise)


def _damaged(how: str) -> Refusal:
    return Refusal(f"A map is damaged: {how}.")
