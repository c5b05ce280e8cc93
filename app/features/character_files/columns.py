"""The columns of a roster, worked out from a game's sheet so that a new game has them too.

A column can hold a list in each cell: `Stealth 60; Climbing 70`, or `Sword; Claws (heavy, Strength)`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, pairwise
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from app.engine.fields import unwrap
from app.engine.search import folded
from app.features.character_files import cells
from app.features.character_files.cells import plain
from app.i18n import Language
from app.rules import Refusal, RosterColumn, Sheet, System, Terms, _, pgettext

_MAX_ITEMS, _MAX_LENGTH = 100, 200
_NUMBERED = re.compile(r"(?P<name>.*?\S) ?[:= ] ?(?P<number>[-+−–]?\d+%?)")
_WITH_PARTS = re.compile(r"(?P<name>.*\S) ?\((?P<parts>[^()]*)\)")


class Column(NamedTuple):
    title: str
    field: str
    kind: Any
    """The type of a cell, or in a list of each item."""
    key: str | None = None
    is_list: bool = False
    declared: RosterColumn | None = None
    """Set if the game declares the column. `field` is then blank."""


NAME = Column("Name", "name", str)
OWN = (NAME, Column("Count", "copies", int), Column("Hidden", "hidden", bool), Column("Ally", "ally", bool))
"""The columns that describe the character itself. All others are fields of its sheet."""
_SYNONYMS = {"character": "name", "charactername": "name", "npc": "name", "npcname": "name", "armor": "armour"}
_SYNONYMS |= {"quantity": "count", "qty": "count", "weapon": "weapons", "lvl": "level", "note": "notes"}
_HEADINGS = Terms(
    "roster column",
    pgettext("roster column", "Name"),
    pgettext("roster column", "Count"),
    pgettext("roster column", "Hidden"),
    pgettext("roster column", "Ally"),
    pgettext("roster column", "Level"),
    pgettext("roster column", "Max hp"),
    pgettext("roster column", "Weapons"),
    pgettext("roster column", "Armour"),
    pgettext("roster column", "Shield"),
    pgettext("roster column", "Skills"),
    pgettext("roster column", "Powers"),
    pgettext("roster column", "Description"),
    pgettext("roster column", "Goals"),
    pgettext("roster column", "Gear"),
    pgettext("roster column", "Notes"),
)


def heading_label(system: System, column: Column) -> str:
    """A column's title in the reader's language. A campaign's own game has its titles as they were typed."""
    return column.title if column.declared else (system.game_terms if column.key else _HEADINGS).label(column.title)


def options(kind: Any) -> tuple[str, ...]:
    return get_args(kind) if get_origin(kind) is Literal else ()


def columns(system: System) -> list[Column]:
    declared = system.sheet.roster_columns()
    return [*OWN, *(_of_sheet(system) if declared is None else _of_declared(declared))]


def _of_declared(declared: Iterable[RosterColumn]) -> Iterator[Column]:
    """A title gets a number if it would be read as an earlier one, such as a game's own Count."""
    taken = {"", *(plain(column.title) for column in OWN)}
    for column in declared:
        titles = (f"{column.title} ({number})" if number > 1 else column.title for number in count(1))
        title = next(title for title in titles if plain(title) not in taken)
        taken.add(plain(title))
        yield Column(title, "", int if column.kind == "number" else str, declared=column)


def _of_sheet(system: System) -> Iterator[Column]:
    for name, field in system.sheet.model_fields.items():
        kind, words = unwrap(field.annotation)[0], name.replace("_", " ")
        if name in system.sheet.passing:
            continue
        if get_origin(kind) is not dict:
            yield Column(words.capitalize(), name, kind)
            continue
        keys, values = (unwrap(each)[0] for each in get_args(kind))
        if field.default:
            yield from (Column(key, name, values, key) for key in field.default)
        elif options(keys):
            yield from (Column(f"{key.title()} {words.removesuffix('s')}", name, values, key) for key in options(keys))
        else:
            yield Column(words.capitalize(), name, values, is_list=True)


def by_heading(system: System, campaign_stats: list[str], language: Language) -> dict[str, Column]:
    """Every column, under each heading that people might give it."""
    listed, sheet = columns(system), system.sheet()
    found = {plain(each): c for c in listed if c.declared for each in c.declared.headings if plain(each)}
    if extra := sheet.extra_stats:
        catalogue = (name for names in system.catalogues.get(extra, {}).values() for name in names)
        found |= {plain(name): Column(name, extra, int, name) for name in (*catalogue, *campaign_stats)}
    stats = [column for column in listed if column.key and column.key in sheet.stats]
    starts = [plain(column.title)[:3] for column in stats]
    found |= {start: column for start, column in zip(starts, stats, strict=True) if starts.count(start) == 1}
    for meter in sheet.meters():
        for column in (c for c in listed if (c.field, c.key) in ((f"max_{meter.id}", None), ("maximums", meter.id))):
            names = (meter.id, meter.label)
            found |= {plain(start + name): column for start in ("", "max", "maximum") for name in names}
    found |= {plain(column.title): column for column in listed}
    translated = {
        spelling: column
        for column in dict.fromkeys(column for column in found.values() if not column.declared)
        for words in (system.game_terms if column.key else _HEADINGS).translations(column.title, language)
        for spelling in (plain(words), plain(folded(words)))
    }
    return translated | {heading: found[usual] for heading, usual in _SYNONYMS.items() if usual in found} | found


def read_list(
    cell: str, column: Column, blank: Sheet, known: Mapping[str, str], stats: list[str], language: Language
) -> dict[str, Any]:
    """`known` has the game's own names for the list by their plain spelling, and `stats` are this character's."""
    items = cells.items(cell[: _MAX_ITEMS * _MAX_LENGTH])
    if len(items) > _MAX_ITEMS or len(cell) > _MAX_ITEMS * _MAX_LENGTH or any(len(i) > _MAX_LENGTH for i in items):
        raise Refusal(
            _(
                "A list has at most {items} items of {length} characters, with ; between them.",
                items=_MAX_ITEMS,
                length=_MAX_LENGTH,
            )
        )
    found: dict[str, Any] = {}
    for item in items:
        pattern = _NUMBERED if column.kind is int else _WITH_PARTS
        match = (
            None
            if plain(item) in known or blank.game_terms.meant(item, known.values(), language)
            else pattern.fullmatch(item)
        )
        name = match["name"].removesuffix(":") if match else item
        name = known.get(plain(name)) or blank.game_terms.meant(name, known.values(), language) or name
        if name in found:
            raise Refusal(_("{item} is listed twice.", item=cells.quoted(name)))
        value = blank.starting_value(column.field, name)
        if match and isinstance(value, BaseModel):
            value = _with_parts(
                value, [_stat_or_word(part, blank, stats, language) for part in match["parts"].split(",")], stats
            )
        elif match:
            value = cells.whole(match["number"])
        found[name] = value
    return found


def _stat_or_word(part: str, blank: Sheet, stats: list[str], language: Language) -> str:
    return part if cells.among(part, stats) else blank.game_terms.meant(part, stats, language) or part


def _with_parts(usual: BaseModel, parts: Iterable[str], stats: list[str]) -> dict[str, Any]:
    """An item's fields from the words in its brackets. Each word goes to the first field that can take it."""
    kinds = {name: unwrap(field.annotation)[0] for name, field in type(usual).model_fields.items()}
    given: dict[str, Any] = {}
    for part in filter(None, map(str.strip, parts)):
        # A number belongs to the word before it if their fields are neighbours, as in "cone, 10".
        last = next(reversed(given), None)
        first = [name for before, name in pairwise(kinds) if before == last and kinds[name] is int]
        readings = ((name, _reading(part, kinds[name], stats)) for name in (*first, *kinds) if name not in given)
        if (reading := next((found for found in readings if found[1] is not None), None)) is None:
            words = ", ".join(word for kind in kinds.values() for word in options(kind))
            raise Refusal(
                _(
                    "{word} in brackets should be what it is rolled with, or one of: {options}.",
                    word=cells.quoted(part),
                    options=words,
                )
            )
        given[reading[0]] = reading[1]
    return usual.model_dump() | given


def _reading(part: str, kind: Any, stats: list[str]) -> object:
    if kind is int:
        return int(part) if part.isdecimal() else None
    return cells.among(part, options(kind) or stats)


def write_list(items: Mapping[str, Any], field: str, blank: Sheet) -> str:
    def written(name: str, value: Any) -> str:
        if not isinstance(value, BaseModel):
            return f"{name} {value}"
        usual = blank.starting_value(field, name)
        parts = [str(part) for key, part in value if part != getattr(usual, key)]
        return f"{name} ({', '.join(parts)})" if parts else name

    return "; ".join(written(name, value) for name, value in items.items())
