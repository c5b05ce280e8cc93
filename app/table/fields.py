"""Records as plain fields and back, for undo and for the database."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from typing import Any, TypeVar

from pydantic import TypeAdapter

from app.rules import System
from app.table.entry import Entry
from app.table.records import Character, Record

R = TypeVar("R", bound=Record | Entry)


@cache
def _names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.init)


@cache
def _values(kind: type) -> Callable[[Record | Entry], tuple[Any, ...]]:
    return attrgetter(*_names(kind))


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def fields_of(record: Record | Entry) -> dict[str, Any]:
    kind: type = type(record)
    return {name: getattr(record, name) for name in _names(kind)}


def unlike_fields(before: Record | Entry, after: Record | Entry) -> list[str]:
    """Those that may differ. The rest hold the very same objects."""
    kind: type = type(before)
    values = _values(kind)
    return list(compress(_names(kind), map(is_not, values(before), values(after))))


def build(kind: type[R], values: Mapping[Any, Any], system: System) -> R:
    """From JSON-like values. Extra ones are ignored, and a field that was added since they were stored is defaulted."""
    plain: type = kind
    picked = {name: values[name] for name in _names(plain) if name in values}
    if kind is Character:
        picked["sheet"] = system.sheet.model_validate(picked["sheet"])
    record: R = _adapter(plain).validate_python(picked)
    return record
