"""Edits hold parts of sheets, which mean something only at the sheet version that they were made at."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine.fields import sheet_fields
from app.engine.table import Table
from app.engine.undo.steps import Edit, UndoStep
from app.i18n import _
from app.rules import Stale
from app.rules.upgrading import upgraded


def versioned(table: Table, step: UndoStep) -> UndoStep:
    """A new step as it is stored: the edits of a sheet have its `version`, unless that is 1."""
    if (version := table.system.sheet.version) == 1:
        return step
    edits = (edit | {"version": version} if _holds_sheet(table, edit) else edit for edit in step.edits)
    return replace(step, edits=tuple(edits))


def at_present_version(table: Table, edits: Sequence[Edit]) -> list[Edit]:
    """Stored edits, ready to be written. A whole sheet is upgraded, and a part of an older one is refused."""
    return [_upgraded(table, edit) if _holds_sheet(table, edit) else edit for edit in edits]


def require_version(table: Table, version: int) -> None:
    if version != table.system.sheet.version:
        raise Stale(_("That was done under another version of {game}, whose sheets differ.", game=table.system.name))


def _holds_sheet(table: Table, edit: Edit) -> bool:
    if edit["path"]:
        return "sheet" in edit["path"]
    return bool(sheet_fields(table.features.undoable_kinds[edit["kind"]]))


def _upgraded(table: Table, edit: Edit) -> Edit:
    version = edit.get("version", 1)
    if edit["path"]:
        require_version(table, version)
        return edit
    names = sheet_fields(table.features.undoable_kinds[edit["kind"]])
    sides = {side: edit[side] for side in ("before", "after") if side in edit}
    return edit | {
        side: values | {name: upgraded(table.system, values[name], version) for name in names}
        for side, values in sides.items()
    }
