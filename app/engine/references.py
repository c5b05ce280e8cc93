"""Following the `Ref`s in records: to check them, to find the files in use, and to give a campaign new ids."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass, replace
from typing import Annotated, Any, TypeVar, get_args, get_origin

from app.engine.fields import field_specs, is_union, per_type
from app.engine.records import File, Record, Ref
from app.engine.table import Table
from app.i18n import _
from app.rules import Refusal

R = TypeVar("R", bound=Record)
Convert = Callable[[Ref, str], str]


class MissingRecord(Refusal):
    def __init__(self, ref: Ref, key: str) -> None:
        kind = ref.to.__name__.lower()
        super().__init__(_("it names the {kind} “{id}”, which is not in the campaign.", kind=kind, id=key[:40]))


class _Dropped(MissingRecord):
    """Its `Ref` allows the nearest list or optional value to leave it out."""


class NewIds:
    """New ids for a campaign's records: plain numbers in an export, and random ones on import."""

    def __init__(self, make: Callable[[str, int], str], files: Collection[str]) -> None:
        """`make` gets the name of a kind and a serial number. `files` are the ids of the files that exist."""
        self._make, self._files = make, files
        self._ids: dict[str, dict[str, str]] = defaultdict(dict)
        self.campaign = make("campaign", 1)

    @property
    def files(self) -> dict[str, str]:
        """The new id of each file that a record refers to, by its old id."""
        return self._ids["picture"]

    def add(self, kind: type, key: str) -> str:
        return self._add(kind.__name__.lower(), key)

    def find(self, kind: str, key: str) -> str | None:
        return self._ids[kind].get(key)

    def new_id_for(self, ref: Ref, key: str) -> str:
        name = ref.to.__name__.lower()
        if ref.to is File and key in self._files:
            return self._add("picture", key)
        if key in self._ids[name]:
            return self._ids[name][key]
        if ref.if_deleted == "keep":
            return self._add(f"former{name}", key)
        raise (_Dropped if ref.if_deleted == "drop" else MissingRecord)(ref, key)

    def applied_to(self, record: R) -> R:
        """The record with new ids throughout. Those that it refers to must have had theirs."""
        converted: R = _converted(type(record), record, self.new_id_for)
        return replace(converted, id=converted.new_id(self))

    def _add(self, name: str, key: str) -> str:
        ids = self._ids[name]
        return ids.get(key) or ids.setdefault(key, self._make(name, len(ids) + 1))


def references(record: Record) -> list[tuple[Ref, str]]:
    found = []

    def collect(ref: Ref, key: str) -> str:
        found.append((ref, key))
        return key

    _converted(type(record), record, collect)
    return found


def has_broken_reference(table: Table, changes: Collection[tuple[Record | None, Record | None]]) -> bool:
    """Whether these changes have left a record without one that it must have."""
    deleted = {type(before) for before, after in changes if after is None}
    suspects = [after for before, after in changes if after]
    for kind in table.features.records:
        if any(ref.to in deleted and ref.if_deleted == "forbid" for ref in _refs_in(kind)):
            suspects += table.all(kind).values()
    found = (reference for record in suspects for reference in references(record))
    return any(ref.if_deleted == "forbid" and key not in table.all(ref.to) for ref, key in found)


def files_in_use(table: Table, files: Collection[str]) -> set[str]:
    """The files that a record refers to, or would after an undo or a redo. It reads the whole undo history."""
    kinds = [kind for kind in table.features.records if any(ref.to is File for ref in _refs_in(kind))]
    used: set[str] = set()
    for record in (record for kind in kinds for record in table.all(kind).values()):
        used |= {key for ref, key in references(record) if ref.to is File}.difference(record.unused_files())
    names = {kind.spec.undo_name for kind in kinds}
    used.update(_strings(edit for step in table.history.values() for edit in step.edits if edit["kind"] in names))
    return used.intersection(files)


def _strings(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            yield from _strings(value.values() if isinstance(value, dict) else value)


@per_type
def _refs_in(hint: Any) -> tuple[Ref, ...]:
    if isinstance(hint, Ref):
        return (hint,)
    is_record = isinstance(hint, type) and is_dataclass(hint)
    parts = [spec.hint for spec in field_specs(hint).values()] if is_record else get_args(hint)
    return tuple(ref for part in parts for ref in _refs_in(part))


def _converted(hint: Any, value: Any, convert: Convert) -> Any:
    """A value of the type `hint`, with each id in it converted."""
    if value is None or not _refs_in(hint):
        return value
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        ref = next((each for each in arguments if isinstance(each, Ref)), None)
        if ref and ref.attribute:
            return replace(value, **{ref.attribute: convert(ref, getattr(value, ref.attribute))})
        return convert(ref, value) if ref else _converted(arguments[0], value, convert)
    if is_union(hint):
        return next(_kept([value], lambda only: _converted(arguments[0], only, convert)), None)
    if origin in (tuple, list):
        return origin(dict.fromkeys(_kept(value, lambda item: _converted(arguments[0], item, convert))))
    if origin in (dict, Mapping):
        return dict(_kept(value.items(), lambda pair: list(map(_converted, arguments, pair, (convert, convert)))))
    specs = ((name, spec.hint) for name, spec in field_specs(hint).items() if _refs_in(spec.hint))
    return replace(value, **{name: _converted(inner, getattr(value, name), convert) for name, inner in specs})


def _kept(items: Iterable[Any], convert: Callable[[Any], Any]) -> Iterator[Any]:
    for item in items:
        with suppress(_Dropped):
            yield convert(item)
