"""The starting points in other languages. Their names, hints and descriptions are messages of the catalogues."""

import tomllib
from collections.abc import Iterator
from typing import Any, BinaryIO

from app.i18n import Language
from app.rules import pgettext
from app.systems.custom import changes, game_file
from app.systems.custom.definition import Game
from app.systems.custom.health import HEALTH
from app.systems.custom.ids import Data
from app.systems.custom.rules import Rules


def starting_game(name: str, language: Language) -> Game:
    """As if a GM had renamed every part: ids stay, formulas follow, and sheets keep what they have for its rows."""
    english = game_file.read(game_file.starting_point(name))
    data, catalogue = game_file.as_data(english), language.catalogue()
    for row in (row for section in data["sections"] for field in section["fields"] for row in field.get("rows", ())):
        row["formerly"] = [row["name"]]
    for part, key in _worded(data):
        part[key] = catalogue.gettext(part[key], _context(english.name))
    return changes.following_names(Rules(english), changes.finished(data))


def default_game() -> Game:
    """The blank game with its names marked, since they are ours until a GM changes it."""
    game = game_file.read(game_file.starting_point("blank"))
    [(section, meter)] = game.placed()
    meter = meter.model_copy(update={"name": HEALTH})
    section = section.model_copy(update={"name": pgettext("game: Any game", "Character"), "fields": (meter,)})
    return game.model_copy(update={"name": pgettext("game: Any game", "Any game"), "sections": (section,)})


def extract(
    file: BinaryIO, *_args: object, **_options: object
) -> Iterator[tuple[int, str, tuple[str, str], list[str]]]:
    """Babel's extraction method for a starting point's file."""
    data = tomllib.load(file)
    return ((1, "pgettext", (_context(data["name"]), part[key]), []) for part, key in _worded(data))


def _context(game_name: str) -> str:
    """One word can differ between games: "Level" is a number in one, and a tie in another."""
    return f"game: {game_name}"


def _worded(value: Any) -> Iterator[tuple[Data, str]]:
    """Each table within `value`, with each of its keys that holds words."""
    if isinstance(value, dict):
        yield from ((value, key) for key in ("name", "hint", "about") if key in value)
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _worded(inner)
