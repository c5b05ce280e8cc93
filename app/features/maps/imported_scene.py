"""A scene from an uploaded file: its name, its grid, and its walls, doors and lights."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import isclose
from pathlib import PureWindowsPath

from app.engine import Limits
from app.features.maps.inputs import FARTHEST
from app.features.maps.model import Door, FogMode, Grid, Kind, Light
from app.i18n import _
from app.imaging.plan import Plan, Segment
from app.rules import Refusal

USUAL_SQUARE = 70
SMALLEST_SQUARE, LARGEST_SQUARE = 4, 4_000
_SQUARES = re.compile(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ImportedScene:
    """A new scene's fields, and what stands on it. Positions are in the picture's pixels."""

    kind: Kind
    width: int
    height: int
    picture: str | None = None
    grid: Grid = "square"
    cell: float = 100
    offset_x: float = 0
    offset_y: float = 0
    fog: FogMode = "off"
    dark: bool = False
    walls: Sequence[Segment] = ()
    doors: Sequence[Door] = ()
    lights: Sequence[Light] = ()


def name_of(filename: str, limits: Limits) -> str:
    # A Windows path takes either slash.
    words = re.sub(r"[_\s]+", " ", PureWindowsPath(filename).stem)
    try:
        return limits.name(words[: limits.max_name_length])
    except Refusal:
        return _("Scene")


def square_of(plan: Plan, filename: str) -> float | None:
    """The side of a square in pixels, from the file or else from its name, as in Crypt_30x20.jpg."""
    if plan.square and not SMALLEST_SQUARE <= plan.square <= LARGEST_SQUARE:
        raise Refusal(
            _(
                "A map's squares must be {least} to {most:,} px wide. These are {width:g}.",
                least=SMALLEST_SQUARE,
                most=LARGEST_SQUARE,
                width=plan.square,
            )
        )
    named = ((plan.width / int(columns), plan.height / int(rows)) for columns, rows in _SQUARES.findall(filename))
    fitting = (wide for wide, high in named if isclose(wide, high, rel_tol=0.005) and 20 <= wide <= 600)
    return plan.square or next(fitting, None)


def from_plan(plan: Plan, kind: Kind, square: float) -> ImportedScene:
    """The scene, still without its picture. A file with a grid of its own is a map, whatever `kind` asks for."""

    def line(ends: Segment) -> Segment:
        x1, y1, x2, y2 = (round(number * square, 1) for number in ends)
        return x1, y1, x2, y2

    kind = "map" if plan.square else kind
    return ImportedScene(
        kind,
        plan.width,
        plan.height,
        grid="square" if kind == "map" else "none",
        cell=square,
        fog="sight" if plan.walls else "off",
        dark=plan.dark,
        walls=[line(wall) for wall in plan.walls],
        doors=[Door(line(door.line), "closed" if door.closed else "window") for door in plan.doors],
        lights=[
            Light(lamp.x * square, lamp.y * square, min(max(lamp.range * square, 1), FARTHEST), lamp.colour)
            for lamp in plan.lights
        ],
    )
