"""Reads a Universal VTT file: .dd2vtt, .uvtt or .df2vtt."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError, model_validator

from app.i18n import _
from app.imaging.opening import Unreadable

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
