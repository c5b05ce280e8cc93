"""Reads a Universal VTT file (.dd2vtt, .uvtt or .df2vtt), and fits its walls, doors and lights to its picture."""

import json
import re
from itertools import pairwise, product
from math import dist, floor, isclose
from typing import Annotated, Any

import numpy as np
import shapely
from pydantic import BaseModel, Field, ValidationError, model_validator

from app.i18n import _, join, ngettext, number
from app.imaging.opening import Largest, Unreadable
from app.imaging.plan import Plan, PlannedDoor, PlannedLight, Segment

# A parsed value takes up to a hundred times its size in the file, so commas and brackets are counted before parsing.
MAX_VALUES = 1_000_000

Number = Annotated[float, Field(ge=-1e6, le=1e6, allow_inf_nan=False)]
Positive = Annotated[float, Field(ge=0.01, le=1e6, allow_inf_nan=False)]
_FAST = Field(fail_fast=True)


class Part(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _null_is_missing(cls, given: Any) -> Any:
        return {name: value for name, value in given.items() if value is not None} if isinstance(given, dict) else given


class Point(BaseModel):
    x: Number
    y: Number


class Size(BaseModel):
    x: Positive
    y: Positive


class Resolution(Part):
    map_origin: Point = Point(x=0, y=0)
    map_size: Size
    pixels_per_grid: Positive


class Portal(Part):
    bounds: list[Point] = Field(min_length=2, max_length=2)
    closed: bool = True


class Light(Part):
    position: Point
    range: Number
    color: str = ""


class Environment(Part):
    ambient_light: object = ""


Outlines = Annotated[list[Annotated[list[Point], _FAST]], _FAST]


class Export(Part):
    resolution: Resolution
    line_of_sight: Outlines = []
    objects_line_of_sight: Outlines = []
    portals: Annotated[list[Portal], _FAST] = []
    lights: Annotated[list[Light], _FAST] = []
    environment: Environment = Environment()
    image: str = ""


def read(data: bytes) -> Export:
    if sum(map(data.count, b",[{")) > MAX_VALUES:
        raise Unreadable(
            _("A Universal VTT map can have at most {limit:,} values besides its picture.", limit=MAX_VALUES)
        )
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        detail = _(
            "That map is damaged or cut short: its JSON goes wrong at line {line:,}, column {column:,}.",
            line=error.lineno,
            column=error.colno,
        )
        raise Unreadable(detail) from error
    except UnicodeDecodeError as error:
        raise Unreadable(_("That map is damaged or cut short: its text is not UTF-8.")) from error
    except (ValueError, RecursionError) as error:
        raise Unreadable(_("That file is not a Universal VTT map.")) from error
    if not isinstance(document, dict) or "resolution" not in document:
        raise Unreadable(_("That file is JSON, but not a Universal VTT map: it has no `resolution`."))
    try:
        return Export.model_validate(document)
    except ValidationError as error:
        place = ".".join(map(str, error.errors(include_input=False)[0]["loc"]))
        detail = _("That map cannot be read: its “{key}” is missing or not as the format has it.", key=place)
        raise Unreadable(detail) from error


# In squares. Exporters leave outlines about 0.008 short of closing, and sight would slip through.
MAX_GAP = 0.02
# Of 255. Ambient light with no channel as bright as this is night, and anything more is only a tint.
DARK_BELOW = 64
Position = tuple[float, float]


def draft(export: Export, size: tuple[int, int] | None, largest: Largest) -> Plan:
    """`size` is the picture's width and height, if the export has a picture."""
    plan = _empty_plan(export.resolution, size, largest)
    assert plan.square
    columns, rows, origin = plan.width / plan.square, plan.height / plan.square, export.resolution.map_origin
    ends = _Ends()

    def spot(point: Point) -> Position:
        return round(point.x - origin.x, 6), round(point.y - origin.y, 6)

    walls: list[Segment] = []
    for outline in filter(None, export.line_of_sight + export.objects_line_of_sight):
        spots = [spot(point) for point in outline]
        spots[0], spots[-1] = ends.weld(spots[0]), ends.weld(spots[-1])
        walls += (start + end for start, end in pairwise(spots) if start != end)
    doors = [PlannedDoor(ends.weld(spot(p.bounds[0])) + ends.weld(spot(p.bounds[1])), p.closed) for p in export.portals]
    doors = [door for door in doors if door.line[:2] != door.line[2:]]
    lights = [
        PlannedLight(*spot(light.position), light.range, _colour(light.color) or "#ffffff") for light in export.lights
    ]
    if not all(_colour(light.color) for light in export.lights):
        plan.warnings.append(_("Lights whose colour is not written as AARRGGBB were made white."))
    lights = [light for light in lights if light.range > 0]

    plan.walls = list(_cropped(walls, columns, rows).values())
    lines = _cropped([door.line for door in doors], columns, rows)
    plan.doors = [PlannedDoor(line, doors[index].closed) for index, line in lines.items()]
    plan.lights = [light for light in lights if 0 <= light.x <= columns and 0 <= light.y <= rows]
    outside = (
        ngettext("{count:,} wall", "{count:,} walls", len(walls) - len(plan.walls)),
        ngettext("{count:,} door", "{count:,} doors", len(doors) - len(plan.doors)),
        ngettext("{count:,} light", "{count:,} lights", len(lights) - len(plan.lights)),
    )
    if counts := join(", ", (things for things in outside if things.params["count"])):
        plan.warnings.append(_("Left out for lying outside the picture: {things}.", things=counts))
    if windows := sum(not door.closed for door in plan.doors):
        plan.warnings.append(
            _(
                "Openings that let light through became windows, which stop tokens: {windows:,}. "
                "Arkenforge saves open doors that way. Make them all doors now, or later under Change or delete. "
                "To change just one, tap it under Build, Edit.",
                windows=windows,
            )
        )
    ambient = _colour(str(export.environment.ambient_light)) or "#ffffff"
    if plan.walls and max(bytes.fromhex(ambient[1:])) < DARK_BELOW:
        plan.dark = True
        plan.warnings.append(_("The map is unlit, so players see only near lights. Darkness, under Fog, changes that."))
    return plan


def _empty_plan(resolution: Resolution, size: tuple[int, int] | None, largest: Largest) -> Plan:
    columns, rows, square = resolution.map_size.x, resolution.map_size.y, resolution.pixels_per_grid
    if size is None:
        square = min(square, largest.side / max(columns, rows))
        warning = _("The file has no picture in it, so the map is blank. Add the picture to this scene.")
        return Plan(round(columns * square) or 1, round(rows * square) or 1, square, False, warnings=[warning])
    width, height = size
    if abs(width - columns * square) <= 1 and abs(height - rows * square) <= 1:
        return Plan(width, height, square)
    actual, expected = _size(width, height), _size(columns * square, rows * square)
    stated = _("The picture is {actual} px, not the {expected} stated.", actual=actual, expected=expected)
    fits = isclose(width / columns, height / rows, rel_tol=0.005)
    advice = _("The walls were scaled to fit it.") if fits else _("Check that the walls lie on it.")
    return Plan(width, height, width / columns if fits else square, warnings=[join(" ", (stated, advice))])


def _size(*sides: float) -> str:
    return join(" × ", (number(round(side)) for side in sides))


class _Ends:
    """The ends of outlines and doors. `weld` moves an end onto an earlier one that it nearly touches."""

    def __init__(self) -> None:
        self._near: dict[tuple[int, int], list[Position]] = {}

    def weld(self, spot: Position) -> Position:
        x, y = floor(spot[0] / MAX_GAP), floor(spot[1] / MAX_GAP)
        for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            for other in self._near.get(cell, ()):
                if dist(spot, other) < MAX_GAP:
                    return other
        self._near.setdefault((x, y), []).append(spot)
        return spot


def _cropped(segments: list[Segment], columns: float, rows: float) -> dict[int, Segment]:
    """The part of each segment that lies on the picture or along its edge, by the segment's index."""
    lines = shapely.linestrings(np.reshape(segments, (-1, 2, 2)))
    parts = np.asarray(shapely.intersection(lines, shapely.box(0, 0, columns, rows)))
    kept = np.flatnonzero(shapely.length(parts) > 0)
    ends = [shapely.get_coordinates(shapely.get_point(parts[kept], end)) for end in (0, -1)]
    return dict(zip(kept.tolist(), map(tuple, np.hstack(ends).round(6).tolist()), strict=True))


def _colour(given: str) -> str | None:
    """A file's AARRGGBB colour as #rrggbb, or None if it is written in another way."""
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", given.strip().lower() or "ffffff")
    return f"#{found[1]}" if found else None
