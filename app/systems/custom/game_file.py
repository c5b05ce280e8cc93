"""A game as TOML. A campaign stores its definition as the same text that a file has."""

import tomllib
from importlib.resources import files
from typing import Any

import tomli_w

from app.rules import Refusal, _
from app.systems.custom.definition import Game
from app.systems.custom.ids import completed
from app.systems.custom.mistakes import validated

FORMAT, VERSION = "storytable-game", 1
MAX_LENGTH = 200_000
STARTING_POINTS = ("blank", "d20", "d6_pool", "fate_dice", "d100")


def read(text: str) -> Game:
    _check_length(text)
    try:
        given = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(_("That is not valid TOML: {cause}.", cause=str(error)[:200])) from error
    if given.pop("format", None) != FORMAT:
        raise Refusal(_("That is not a game file, which starts with {line}.", line=f'format = "{FORMAT}"'))
    if type(version := given.pop("version", None)) is not int or version < 1:
        raise Refusal(_("A game file needs the line {line}.", line=f"version = {VERSION}"))
    if version > VERSION:
        raise Refusal(_("That game file has version {version}, which is newer than this Storytable.", version=version))
    return completed(validated(given))


def written(game: Game) -> str:
    text = tomli_w.dumps({"format": FORMAT, "version": VERSION, **as_data(game)}, multiline_strings=True)
    _check_length(text)
    return text


def shared(game: Game) -> str:
    """The text of a file for other campaigns."""
    return written(game.model_copy(update={"removed": ()}))


def as_data(game: Game) -> dict[str, Any]:
    """Plain values, without those that are the defaults."""
    return game.model_dump(mode="json", exclude_defaults=True)


def starting_point(name: str) -> str:
    """The text of one of `STARTING_POINTS`."""
    return (files(__package__) / "starting_points" / f"{name}.toml").read_text(encoding="utf-8")


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(_("A game can have at most {limit:,} characters as a file.", limit=MAX_LENGTH))
