"""The fields that differ between two states of a table, and putting them back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import from_json, to_json, to_jsonable_python

from app.engine.fields import build, changed_fields, fields_of
from app.engine.log import Flag
from app.engine.records import Record
from app.engine.references import has_broken_reference
from app.engine.table import Table
from app.engine.transaction import Transaction
from app.engine.undo.steps import UndoStep
from app.features.encounters.model import Encounter
from app.rules import Sheet, Stale

Edit = dict[str, Any]
"""`kind`, `id` and `path` say where. `before` or `after` is left out where there was nothing.

Those of the kind `Entry` set a flag in the log. One that the beginning of a turn caused has `begins`, the id of whose.
"""
Places = Iterable[tuple[str, str]]
"""The kinds and ids of records."""

TURN_FIELDS = ("order", "turn", "unrolled", "spent")
_NOTHING: Any = object()
_OTHER = {"before": "after", "after": "before"}


def edits_since(start: Table, tx: Transaction) -> tuple[Edit, ...]:
    edits: list[Edit] = []
    for key, change in tx.changes.items():
        record = change.before or change.after
        if record is None:
            continue
        kind = type(record)
        if kind.spec.undone:
            before, after = start.find(kind, key), tx.table.find(kind, key)
            # A move asks for its log entry, and then again for undo.
            known = tx.edits.get(key)
            if known is None or known[0] is not before or known[1] is not after:
                found = [
                    {"kind": kind.spec.undo_name, "id": key, **edit} for edit in _record_differences(before, after)
                ]
                known = tx.edits[key] = before, after, found
            edits += known[2]
    return tuple(edits)


def edits_between(before: Table, after: Table, places: Places) -> list[Edit]:
    return [
        {"kind": kind, "id": key, **edit}
        for kind, key in places
        if kind in before.features.undone
        for edit in _record_differences(*(table.find(table.features.undone[kind], key) for table in (before, after)))
    ]


def flag_edit(entry_id: str, flag: Flag, value: bool) -> Edit:
    return {"kind": "Entry", "id": entry_id, "path": [flag], "before": not value, "after": value}


def _as_json(value: object) -> Any:
    """By way of text, since the parser shares short strings, and the history is most of a table's memory."""
    return from_json(to_json(value))


def _plain(record: Record | None) -> Any:
    return _NOTHING if record is None else _as_json(fields_of(record))


def _record_differences(before: Record | None, after: Record | None) -> Iterator[Edit]:
    """Only the fields that changed are turned into JSON."""
    if before is None or after is None:
        yield from _differences(_plain(before), _plain(after))
        return
    old, new = {}, {}
    for name in changed_fields(before, after):
        was, now = getattr(before, name), getattr(after, name)
        if name == "sheet":
            if part := _unlike(vars(was), vars(now)):
                old[name], new[name] = (to_jsonable_python(sheet, include=part) for sheet in (was, now))
                yield from _guards(was, now, part)
        elif was != now and not (name == "edits" and isinstance(before, UndoStep)):
            old[name], new[name] = was, now
    whole = _kept_whole(before, after) if old else ()
    for name in whole:
        old[name], new[name] = getattr(before, name), getattr(after, name)
    old, new = _as_json((old, new))
    for name in old:
        if name in whole:
            yield {"path": [name], "before": old[name], "after": new[name]}
        else:
            yield from _differences(old[name], new[name], [name])


def _unlike(old: Mapping[str, object], new: Mapping[str, object]) -> set[str]:
    return {name for name, value in old.items() if value is not new[name] and value != new[name]}


def _guards(was: Sheet, now: Sheet, changed: set[str]) -> Iterator[Edit]:
    """Edits that change nothing, and stop a wound from being taken back once it has led to a death or the like."""
    if not changed.isdisjoint(was.harm) or (not changed.isdisjoint(was.passing) and was.tags() != now.tags()):
        for name in was.harm:
            if name not in changed:
                value = _as_json(getattr(was, name))
                yield {"path": ["sheet", name], "before": value, "after": value}


def _kept_whole(before: Record, after: Record) -> tuple[str, ...]:
    """Every round passes through the same values, so the round is always named, and a new one is kept whole."""
    if isinstance(before, Encounter) and isinstance(after, Encounter):
        return ("round",) if before.round == after.round else ("round", *TURN_FIELDS)
    return ()


def _differences(before: Any, after: Any, path: Sequence[str] = ()) -> Iterator[Edit]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if (old := before.get(key, _NOTHING)) != (new := after.get(key, _NOTHING)):
                yield from _differences(old, new, [*path, key])
    else:
        sides = {"before": before, "after": after}
        yield {"path": list(path), **{side: value for side, value in sides.items() if value is not _NOTHING}}


def restore(tx: Transaction, edits: Sequence[Edit], to: str = "before", regardless: Sequence[str] = ()) -> None:
    """Raises `Stale` if a field, other than the fight's named in `regardless`, is no longer as the edits left it."""
    for (kind, key), group in _by_record(edits, to).items():
        if kind == "Entry":
            for edit in group:
                tx.flag(key, edit["path"][0], edit[to])
            continue
        record = tx.table.find(tx.table.features.undone[kind], key)
        if record is None and tx.table.features.undone[kind] is UndoStep:
            # It has only dropped out of the history.
            continue
        holder = {"record": _plain(record)}
        for edit in group:
            field = edit["path"][0] if isinstance(record, Encounter) and edit["path"] else None
            if field == "members" and set(edit["before"]) != set(edit["after"]):
                _merge(holder["record"]["members"], edit[_OTHER[to]], edit[to])
            elif field in regardless or _holds(tx.table, record, holder, edit, _OTHER[to]):
                _apply(holder, edit, to)
            else:
                raise _changed()
        _keep(tx, kind, record, holder)
    if has_broken_reference(tx.table, tx.changes.values()):
        raise _changed()


def force(tx: Transaction, edits: Sequence[Edit], to: str) -> None:
    """Write one side of the edits whatever has changed since. For a copy of the table, since nothing is checked."""
    for (kind, key), group in _by_record(edits, to).items():
        record = tx.table.find(tx.table.features.undone[kind], key)
        if record or not group[0]["path"]:
            holder = {"record": _plain(record)}
            for edit in group:
                _apply(holder, edit, to)
            _keep(tx, kind, record, holder)


def _by_record(edits: Sequence[Edit], to: str) -> dict[tuple[str, str], list[Edit]]:
    """One field may have several edits, which are taken back last first."""
    grouped: dict[tuple[str, str], list[Edit]] = defaultdict(list)
    for edit in edits:
        grouped[edit["kind"], edit["id"]].append(edit)
    return {place: group[::-1] if to == "before" else group for place, group in grouped.items()}


def _keep(tx: Transaction, kind: str, record: Record | None, holder: dict[str, Any]) -> None:
    if "record" in holder:
        tx.put(_rebuilt(tx.table, tx.table.features.undone[kind], holder["record"]))
    elif record:
        tx.drop(record)


def _merge(members: list[str], old: list[str], new: list[str]) -> None:
    """Only those who came or went count. A refusal must not tell a player that someone hidden has joined."""
    members[:] = (key for key in members if key in new or key not in old)
    index = 0
    for key in new:
        if key not in old and key not in members:
            members.insert(index, key)
        if key in members:
            index = members.index(key) + 1


def _holds(table: Table, record: Record | None, holder: dict[str, Any], edit: Edit, side: str) -> bool:
    """Whether the record is as that side of the edit has it."""
    parent, last = _slot(holder, edit)
    now, stored = parent.get(last, _NOTHING), edit.get(side, _NOTHING)
    if now == stored or record is None or not (isinstance(now, dict | list) and type(now) is type(stored)):
        return bool(now == stored)
    # An older version may have stored it without a field that was added since. Rebuilding fills in the default.
    trial = {"record": _plain(record)}
    _apply(trial, edit, side)
    return _rebuilt(table, type(record), trial["record"]) == record


def _slot(holder: dict[str, Any], edit: Edit) -> tuple[dict[str, Any], str]:
    """The mapping and the key that an edit's path leads to."""
    path: list[str] = ["record", *edit["path"]]
    *parents, last = path
    for parent in parents:
        holder = holder.get(parent, _NOTHING)
        if not isinstance(holder, dict):
            raise _changed()
    return holder, last


def _apply(holder: dict[str, Any], edit: Edit, to: str) -> None:
    holder, last = _slot(holder, edit)
    if to in edit:
        holder[last] = edit[to]
    else:
        holder.pop(last, None)


def _rebuilt(table: Table, kind: type[Record], values: dict[str, Any]) -> Record:
    encounter = table.one(Encounter)
    if kind is Encounter and encounter and encounter.id != values["id"]:
        raise _changed()
    try:
        return build(kind, values, table.system)
    except ValueError as error:
        raise _changed() from error


def _changed() -> Stale:
    return Stale("Something that it changed has changed again since.")
