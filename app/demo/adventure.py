"""A demo adventure, as read from `templates/demo/<game>`. Positions are in squares, from the map's top left."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from app.folders import TEMPLATES

SQUARE = 70
"""The side of a square on the maps, in pixels."""


class Door(BaseModel):
    edge: tuple[int, int, int, int]
    state: str = "closed"
    secret: bool = False


class Hero(BaseModel):
    name: str
    example: str
    """The name of the game's ready character that the sheet is copied from."""
    description: str
    square: tuple[int, int]
    weapon: str | None = None
    """A weapon from the game's list, for a ready character that has none."""


class Foes(BaseModel):
    kind: str
    squares: list[tuple[int, int]]
    hidden: bool = False


class Page(BaseModel):
    title: str
    text: str
    """`{sketch}` stands for the picture `sketch.webp`."""
    readers: Literal["gms", "public"] = "gms"
    joint: bool = False


class Beat(BaseModel):
    title: str
    pages: tuple[str, ...] = ()
    foes: tuple[Foes, ...] = ()
    on_map: bool = False


class Adventure(BaseModel):
    """A demo opens with its first beat done, and the fight of its second under way."""

    folder: Path
    name: str
    opening: str
    lookout: str
    """The stat that the first hero rolls as the fight begins."""
    attack: dict[str, Any]
    """The command with which the first foe, who stands next to the first hero, strikes them."""
    map: str
    """The name of the scene that `map.dd2vtt` becomes."""
    dark: bool
    doors: list[Door]
    heroes: list[Hero]
    beats: list[Beat]
    pages: list[Page]


def read_adventure(game: str) -> Adventure:
    folder = TEMPLATES / "demo" / game
    shared = tomllib.loads((folder.parent / "help.toml").read_text("utf-8"))
    own = tomllib.loads((folder / "adventure.toml").read_text("utf-8"))
    return Adventure.model_validate(own | {"folder": folder, "pages": shared["pages"] + own["pages"]})
