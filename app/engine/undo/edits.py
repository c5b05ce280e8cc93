"""Listing the values that differ between two states of a table, and writing either side back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from pydantic_core import from_json, to_json, to_jsonable_python

from app.engine.fields import build, changed_fields, fields_of, sheet_fields
from app.engine.log import Flag
from app.engine.records import Listed, Record
from app.engine.references import has_broken_reference
from app.engine.table import Table
from app.engine.transaction import MANY_CHANGES, Transaction
from app.engine.undo.steps import Edit, UndoStep
from app.i18n import _
from app.rules import Sheet, Stale
from app.slow import slow_work

Side = Literal["before", "after"]
RecordKeys = Iterable[tuple[str, str]]
"""The `kind` and `id` of each of some records."""

_ABSENT: Any = object()


class ChangedSince(Stale):
    def __init__(self) -> None:
        super().__init__(_("Something that it changed has changed again since."))


def edits_since(start: Table, tx: Transaction, leave_out: type[Record] | None = None) -> list[Edit]:
    """The edits that a transaction has made since `start`, to the kinds of record that are undone."""
    edits = []
    for key, (before, after) in tx.changes.items():
        record = before or after
        if record and record.spec.undoable and (kind := type(record)) is not leave_out:
            edits += _record_edits(kind.spec.undo_name, key, start.find(kind, key), tx.table.find(kind, key))
    return edits


def edits_between(before: Table, after: Table, keys: RecordKeys) -> list[Edit]:
    kinds = before.features.undoable_kinds
    return [
        edit
        for kind, key in keys
        if kind in kinds
        for edit in _record_edits(kind, key, before.find(kinds[kind], key), after.find(kinds[kind], key))
    ]


def flag_edit(entry_id: str, flag: Flag, value: bool) -> Edit:
    return {"kind": "Entry", "id": entry_id, "path": [flag], "before": not value, "after": value}


def _record_edits(kind: str, key: str, before: Record | None, after: Record | None) -> list[Edit]:
    found = _field_edits(before, after) if before and after else _differences(_plain(before), _plain(after))
    return [{"kind": kind, "id": key, **edit} for edit in found]


def _as_json(value: object) -> Any:
    """Goes through text, since the parser shares short strings and the history is most of a table's memory."""
    return from_json(to_json(value))


def _plain(record: Record | None) -> Any:
    return _ABSENT if record is None else _as_json(fields_of(record))


def _field_edits(before: Record, after: Record) -> Iterator[Edit]:
    """Only the fields that changed are turned into JSON."""
    old, new = {}, {}
    for name in changed_fields(before, after):
        was, now = getattr(before, name), getattr(after, name)
        if name in sheet_fields(type(before)):
            if part := _changed_keys(vars(was), vars(now)):
                old[name], new[name] = (to_jsonable_python(sheet, include=part) for sheet in (was, now))
                yield from _harm_guards(name, was, now, part)
        elif was != now and not (name == "edits" and isinstance(before, UndoStep)):
            old[name], new[name] = was, now
    whole = before.undone_whole(after) if old else ()
    for name in whole:
        old[name], new[name] = getattr(before, name), getattr(after, name)
    old, new = _as_json((old, new))
    for name in old:
        if name in whole:
            yield {"path": [name], "before": old[name], "after": new[name]}
        else:
            yield from _differences(old[name], new[name], [name])


def _changed_keys(old: Mapping[str, object], new: Mapping[str, object]) -> set[str]:
    return {name for name, value in old.items() if value is not new[name] and value != new[name]}


def _harm_guards(field: str, was: Sheet, now: Sheet, changed: set[str]) -> Iterator[Edit]:
    """Edits that change nothing, but stop a wound from being undone once it has led to a death or the like."""
    if not changed.isdisjoint(was.harm) or (not changed.isdisjoint(was.passing) and was.tags() != now.tags()):
        for name in was.harm:
            if name not in changed:
                value = _as_json(getattr(was, name))
                yield {"path": [field, name], "before": value, "after": value}


def _differences(before: Any, after: Any, path: Sequence[str] = ()) -> Iterator[Edit]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if (old := before.get(key, _ABSENT)) != (new := after.get(key, _ABSENT)):
                yield from _differences(old, new, [*path, key])
    else:
        sides = {"before": before, "after": after}
        yield {"path": list(path), **{side: value for side, value in sides.items() if value is not _ABSENT}}


def restore(tx: Transaction, edits: Sequence[Edit], to: Side, overwrite: Collection[tuple[type, str]] = ()) -> None:
    """Write one side of the edits. Raises `ChangedSince` if a field no longer holds the other side.

    `overwrite` lists the fields, each with its kind of record, that are written whatever they hold.
    """
    if len(edits) > MANY_CHANGES:
        slow_work()
    other: Side = "after" if to == "before" else "before"
    for (name, key), group in _by_record(edits, to).items():
        if name == "Entry":
            for edit in group:
                tx.flag(key, edit["path"][0], edit[to])
            continue
        kind = tx.table.features.undoable_kinds[name]
        record = tx.table.find(kind, key)
        if record is None and kind is UndoStep:
            # That step has merely dropped out of the history.
            continue
        draft = _draft(record)
        for edit in group:
            field = edit["path"][0] if record and edit["path"] else None
            if field in kind.merged_by_undo and set(edit["before"]) != set(edit["after"]):
                _merge(draft["record"][field], edit[other], edit[to])
            elif (kind, field) in overwrite or _matches(tx.table, record, draft, edit, other):
                _apply(draft, edit, to)
            else:
                raise ChangedSince
        _write(tx, kind, record, draft)
    if has_broken_reference(tx.table, tx.changes.values()):
        raise ChangedSince


def force(tx: Transaction, edits: Sequence[Edit], to: Side) -> None:
    """Write one side of the edits, whatever has changed since. Nothing is checked, so use it on a copy of the table."""
    for (name, key), group in _by_record(edits, to).items():
        kind = tx.table.features.undoable_kinds[name]
        record = tx.table.find(kind, key)
        if record or not group[0]["path"]:
            draft = _draft(record)
            for edit in group:
                _apply(draft, edit, to)
            _write(tx, kind, record, draft)


def _by_record(edits: Sequence[Edit], to: Side) -> dict[tuple[str, str], list[Edit]]:
    """One field may have several edits, which are undone last first."""
    grouped: dict[tuple[str, str], list[Edit]] = defaultdict(list)
    for edit in edits:
        grouped[edit["kind"], edit["id"]].append(edit)
    return {key: group[::-1] if to == "before" else group for key, group in grouped.items()}


def _draft(record: Record | None) -> dict[str, Any]:
    """A record as JSON to edit. It is under a key, so that an edit with an empty path can add or remove it."""
    return {"record": _plain(record)}


def _write(tx: Transaction, kind: type[Record], record: Record | None, draft: dict[str, Any]) -> None:
    if "record" in draft:
        tx.put(_rebuilt(tx.table, kind, draft["record"]))
    elif record:
        tx.drop(record, cascade=False)


def _merge(items: list[str], old: list[str], new: list[str]) -> None:
    """Make the additions and removals that lead from `old` to `new`, and leave the other items alone."""
    items[:] = (item for item in items if item in new or item not in old)
    index = 0
    for item in new:
        if item not in old and item not in items:
            items.insert(index, item)
        if item in items:
            index = items.index(item) + 1


def _matches(table: Table, record: Record | None, draft: dict[str, Any], edit: Edit, side: Side) -> bool:
    """Whether the record is as that side of the edit has it."""
    parent, last = _locate(draft, edit)
    now, stored = parent.get(last, _ABSENT), edit.get(side, _ABSENT)
    if now == stored or record is None or not (isinstance(now, dict | list) and type(now) is type(stored)):
        return bool(now == stored)
    # An older version may have stored the edit without a field that was added since. Rebuilding fills in the default.
    trial = _draft(record)
    _apply(trial, edit, side)
    return _rebuilt(table, type(record), trial["record"]) == record


def _locate(draft: dict[str, Any], edit: Edit) -> tuple[dict[str, Any], str]:
    """The mapping and the key that an edit's path leads to."""
    path: list[str] = ["record", *edit["path"]]
    for key in path[:-1]:
        draft = draft.get(key, _ABSENT)
        if not isinstance(draft, dict):
            raise ChangedSince
    return draft, path[-1]


def _apply(draft: dict[str, Any], edit: Edit, to: Side) -> None:
    parent, last = _locate(draft, edit)
    if to in edit:
        parent[last] = edit[to]
    else:
        parent.pop(last, None)


def _rebuilt(table: Table, kind: type[Record], values: dict[str, Any]) -> Record:
    # A campaign has at most one record of such a kind, and another may have taken this one's place.
    if not issubclass(kind, Listed) and table.all(kind).keys() - {values["id"]}:
        raise ChangedSince
    try:
        return build(kind, values, table.system)
    except ValueError as error:
        raise ChangedSince from error
