"""A game as TOML. A campaign stores its definition as the same text that a file has."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from typing import Any

import tomli_w

from app.rules import Refusal, _, join
from app.systems.custom.definition import Game
from app.systems.custom.ids import completed
from app.systems.custom.mistakes import validated

FORMAT, VERSION = "storytable-game", 1
MAX_LENGTH = 200_000
STARTING_POINTS = ("blank", "d20", "d6_pool", "fate_dice", "d100")


_FIRST_KEYS = ("format", "version", "name", "id", "kind")
_FORMULA_KEYS = ("formula", "if_no_dice", "maximum", "default", "value", "at_least", "at_most", "cost", "move")
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,8}")
# tomllib's time and memory grow with the square of a dotted key's parts, and Python cannot print a huge number.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+\'"""
_EXCESSIVE = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{50}}|\b0[xob][0-9a-fA-F_]{{200}}")


def read(text: str) -> Game:
    given = _parsed(text)
    if given.pop("format", None) != FORMAT:
        raise Refusal(_("That is not a game file, which starts with {line}.", line=f'format = "{FORMAT}"'))
    if type(version := given.pop("version", None)) is not int or version < 1:
        raise Refusal(_("A game file needs the line {line}.", line=f"version = {VERSION}"))
    if version > VERSION:
        raise Refusal(_("That game file has version {version}, which is newer than this Storytable.", version=version))
    return completed(validated(given))


def _parsed(text: str) -> dict[str, Any]:
    _check_length(text := text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if found := _EXCESSIVE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Refusal(_("Line {line} has a key or a number that is far too long.", line=line))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(join(" ", _explained(str(error), text.split("\n")))) from error
    except (ValueError, RecursionError) as error:
        raise Refusal(_("That is not valid TOML: it has a number or a nesting far past any game’s.")) from error


def _explained(cause: str, lines: list[str]) -> Iterator[str]:
    yield _("That is not valid TOML: {cause}.", cause=cause if len(cause) < 200 else f"{cause[:150]}…{cause[-40:]}")
    # Before Python 3.14 the error has its line only in its message.
    if found := re.search(r"\(at line (\d+), column \d+\)$", cause):
        line = lines[int(found[1]) - 1]
        yield _("The line is: {line}", line=line.strip().encode(errors="replace").decode()[:100])
        if re.search(r"=\s*[“”„‘’«]|[“”‘’»]\s*$", line):
            yield _('(Put straight quotation marks, ", round text, in place of curly ones.)')
        elif "\xa0" in line:
            yield _("(It has a non-breaking space. Type an ordinary one in its place.)")


def written(game: Game) -> str:
    """Every ask, section and field is a table of its own. tomli-w alone would make the short ones inline."""
    data = _readable({"format": FORMAT, "version": VERSION, **as_data(game)})
    asks, sections, removed = (data.pop(key, []) for key in ("asks", "sections", "removed"))
    tables = [_toml(data), *(_item(ask, "asks") for ask in asks)]
    for section in sections:
        fields = section.pop("fields", [])
        tables += [_item(section, "sections"), *(_item(field, "sections", "fields") for field in fields)]
    _check_length(text := "\n".join([*tables, *(_item(each, "removed") for each in removed)]))
    return text


def _item(part: dict[str, Any], *path: str) -> str:
    """One table of an array, such as [[sections.fields]]."""
    for key in reversed(path):
        part = {key: part}
    header, _break, body = _toml(part).partition("\n")
    return f"[{header}]\n{body}"


def _toml(data: dict[str, Any]) -> str:
    return tomli_w.dumps(data, multiline_strings=True)


def _readable(value: Any, key: str = "", within: str = "") -> Any:
    """With each part's name first, and a formula that is only a number as that number."""
    if isinstance(value, list):
        return [_readable(item, key) for item in value]
    if isinstance(value, dict) and key != "values":
        ordered = {first: value[first] for first in _FIRST_KEYS if first in value} | value
        return {name: _readable(inner, name, key) for name, inner in ordered.items()}
    # A column's default is a cell, in which a number and text differ.
    is_formula = key in _FORMULA_KEYS and within != "columns" and isinstance(value, str)
    is_whole = _WHOLE.fullmatch(value) if is_formula else isinstance(value, float) and value.is_integer()
    return int(value) if is_whole else value


def stored(game: Game) -> str:
    """The text that a campaign keeps. The oldest removed fields make room, if it would be too long."""
    while game.removed:
        with suppress(Refusal):
            return written(game)
        game = game.model_copy(update={"removed": game.removed[: len(game.removed) * 3 // 4]})
    return written(game)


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
