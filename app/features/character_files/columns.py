"""The columns of a roster, worked out from a game's sheet so that a new game has them too."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from app.features.character_files.cells import plain
from app.rules import System


class Column(NamedTuple):
    title: str
    field: str
    kind: Any
    """The type of a cell, or in a list of each item."""
    key: str | None = None
    is_list: bool = False


NAME = Column("Name", "name", str)
OWN = (NAME, Column("Count", "copies", int), Column("Hidden", "hidden", bool), Column("Ally", "ally", bool))
"""The columns that describe the character itself. All others are fields of its sheet."""
_SYNONYMS = {"character": "name", "charactername": "name", "npc": "name", "npcname": "name", "armor": "armour"}
_SYNONYMS |= {"quantity": "count", "qty": "count", "weapon": "weapons", "lvl": "level", "note": "notes"}


def bare(annotation: Any) -> Any:
    """A type without its `Annotated` and its `| None`."""
    arguments = get_args(annotation)
    if get_origin(annotation) is Annotated or type(None) in arguments:
        return bare(arguments[0])
    return annotation


def options(kind: Any) -> tuple[str, ...]:
    return get_args(kind) if get_origin(kind) is Literal else ()


def columns(system: System) -> list[Column]:
    return [*OWN, *_of_sheet(system)]


def _of_sheet(system: System) -> Iterator[Column]:
    for name, field in system.sheet.model_fields.items():
        kind, words = bare(field.annotation), name.replace("_", " ")
        if name in system.sheet.passing:
            continue
        if get_origin(kind) is not dict:
            yield Column(words.capitalize(), name, kind)
            continue
        keys, values = map(bare, get_args(kind))
        if field.default:
            yield from (Column(key, name, values, key) for key in field.default)
        elif options(keys):
            yield from (Column(f"{key.title()} {words.removesuffix('s')}", name, values, key) for key in options(keys))
        else:
            yield Column(words.capitalize(), name, values, is_list=True)


def by_heading(system: System, campaign_stats: list[str]) -> dict[str, Column]:
    """Every column, under each heading that people might give it."""
    listed, sheet = columns(system), system.sheet()
    found: dict[str, Column] = {}
    if extra := sheet.extra_stats:
        catalogue = (name for names in system.catalogues.get(extra, {}).values() for name in names)
        found |= {plain(name): Column(name, extra, int, name) for name in (*catalogue, *campaign_stats)}
    stats = [column for column in listed if column.key in sheet.stats]
    starts = [plain(column.title)[:3] for column in stats]
    found |= {start: column for start, column in zip(starts, stats, strict=True) if starts.count(start) == 1}
    for meter in sheet.meters():
        for column in (c for c in listed if (c.field, c.key) in ((f"max_{meter.id}", None), ("maximums", meter.id))):
            names = (meter.id, meter.label)
            found |= {plain(start + name): column for start in ("", "max", "maximum") for name in names}
    found |= {plain(column.title): column for column in listed}
    return {heading: found[usual] for heading, usual in _SYNONYMS.items() if usual in found} | found
