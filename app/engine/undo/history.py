"""Which actions can be undone and redone, and by whom."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from app.engine.model import Seat
from app.engine.table import Table
from app.engine.transaction import Transaction
from app.engine.undo.edits import Edit, edits_between, edits_since, flag_edit
from app.engine.undo.steps import UndoStep
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.maps.model import DoorsAndLights, Drawing, Token, is_scene_shown
from app.rules import Stale

# For each seat, so that a GM's secret actions cannot be seen pushing out a player's.
KEPT = 50
Version = dict[str, Any]
"""What a roll did, or an amendment of it: its `edits`, and the `act` that undoes them, if there are any."""


class Checkpoint(NamedTuple):
    """An action part of the way through."""

    table: Table
    entries: int


def undoable(table: Table, seat: Seat) -> UndoStep | None:
    """A GM's is the table's last action. A player's is their own last, if it rolled nothing."""
    if not seat.gm:
        act = _last_done(table, seat.id, writing=True)
        return act if act and not act.rolled and _still_theirs(table, act, seat) else None
    latest = _last_done(table, seat.id, writing=True)
    for author, acts in table.history.by_seat.items():
        if acts and (latest is None or next(reversed(acts.values())).position > latest.position):
            act = _last_done(table, author, writing=author == seat.id)
            latest = act if act and (latest is None or act.position > latest.position) else latest
    return latest


def redoable(table: Table, seat: Seat) -> UndoStep | None:
    act = max(table.history.undone_by(seat.id), key=lambda act: act.undone_at, default=None)
    return act if act and (seat.gm or _still_theirs(table, act, seat)) else None


def last_turn(table: Table) -> UndoStep | None:
    """The action that ended the turn before this one."""
    encounter = table.one(Encounter)
    fight = encounter and encounter.id
    act = table.history.last_turn
    return act if act and any(edit["id"] == fight for edit in act.edits) else None


def _last_done(table: Table, seat_id: str, writing: bool) -> UndoStep | None:
    for act in reversed(table.history.done_by(seat_id).values()):
        if act.undone_by is None and (writing or not _is_writing(table, act)):
            return act
    return None


def _is_writing(table: Table, act: UndoStep) -> bool:
    """Text saves itself as it is typed, and a GM reaching for their own last action must not erase it."""
    path = act.edits[0]["path"]
    return len(act.edits) == 1 and len(path) == 2 and path[0] == "sheet" and path[1] in table.system.sheet.story


def _still_theirs(table: Table, act: UndoStep, seat: Seat) -> bool:
    about = [act.character] if act.character else [edit["id"] for edit in act.edits]
    theirs = all(table.all(Character)[key].played_by(seat) for key in about if key in table.all(Character))
    made = any(edit["id"] == act.character and not edit["path"] for edit in act.edits)
    encounter = table.one(Encounter)
    fighting = encounter is not None and act.character in encounter.members
    return act.seat_id == seat.id and not act.by_gm and theirs and not (made and fighting) and _in_view(table, act)


def _in_view(table: Table, act: UndoStep) -> bool:
    """Else a player could reach into a private scene, or learn from a refusal that their hidden token was moved."""
    for edit in act.edits:
        if edit["kind"] in ("Token", "Drawing", "Fittings"):
            record = (
                table.all(Token).get(edit["id"])
                or table.all(Drawing).get(edit["id"])
                or table.all(DoorsAndLights).get(edit["id"])
            )
            whole = None if edit["path"] else edit.get("before") or edit["after"]
            scene = record.scene if record else whole and whole["scene"]
            if not (scene and is_scene_shown(table, scene)) or getattr(record, "hidden", False):
                return False
    return True


def in_force(table: Table, versions: Sequence[Version]) -> list[Edit]:
    """What a roll has done to the table, for one that was stored before the log marked what is undone."""
    for version in versions:
        act = table.history.get(version["act"])
        if version["act"] is None or (act and act.undone_by is None):
            return list(version["edits"])
    raise Stale("That roll has been undone, or is too far back to amend.")


def edits_after(table: Table, position: int) -> list[Edit]:
    """The changes to sheets, tasks and the clock that stand, from a place in the log on."""
    acts = (act for act in table.history.values() if act.position > position and act.undone_by is None)
    kinds = ("Character", "Task", "Campaign")
    return [edit for act in acts for edit in act.edits if edit["kind"] in kinds and edit["path"]]


def share_fate(tx: Transaction, entry_id: str, copy_id: str) -> None:
    """Have whatever marks an entry as undone mark its copy too."""
    for act in list(tx.table.history.values()):
        if marks := [edit for edit in act.edits if edit["id"] == entry_id and edit["path"] == ["undone"]]:
            tx.put(replace(act, edits=(*act.edits, *(edit | {"id": copy_id} for edit in marks))))


def renew(tx: Transaction, act: UndoStep) -> None:
    """Make an act the latest again, so that it is the next to be undone."""
    tx.drop(act)
    tx.put(replace(act, position=tx.stamp()[1], undone_by=None, undone_at=0))


def record(
    tx: Transaction, start: Table, actor: Seat, label: str, character_id: str | None, turn_ended: Checkpoint | None
) -> None:
    edits = edits_since(start, tx)
    if not edits and not tx.flags:
        return
    entries = tx.entries
    # Revealing a roll is not undone with what the roll then causes.
    marks = [flag_edit(entry.id, "undone", False) for entry in entries if not entry.revealed]
    edits = _parted(start, turn_ended, tx.table, edits, marks) if turn_ended else (*edits, *marks)
    edits += tuple(flag_edit(key, flag, value) for key, flags in tx.flags.items() for flag, value in flags.items())
    for act in tx.table.history.undone_by(actor.id):
        tx.drop(act)
    own = tx.table.history.done_by(actor.id).values()
    if (last := next(reversed(own), None)) and _types_on(last.edits, edits) and last.undone_by is None:
        renew(tx, replace(last, edits=(last.edits[0] | {"after": edits[0]["after"]},)))
        return
    for act in islice(own, max(0, len(own) + 1 - KEPT)):
        tx.drop(act)
    character = tx.table.all(Character).get(character_id or "") or start.all(Character).get(character_id or "")
    # A secret roll can have a public result, and its label would give the roll away.
    telling = [entry for entry in entries if entry.kind == "roll"] or entries
    public = any(entry.audience == "public" for entry in telling) and (character is None or character.shown)
    key, position = tx.stamp()
    label = f"{label} ({character.name})" if character else label
    ended_turn = turn_ended is not None
    tx.put(UndoStep(key, position, actor.id, actor.gm, label, edits, character_id, public, tx.rolled, ended_turn))


def _parted(start: Table, middle: Checkpoint, end: Table, edits: Sequence[Edit], marks: list[Edit]) -> tuple[Edit, ...]:
    """The edits of one turn's end, and then those of the next one's beginning, which going back may have to keep."""
    encounter = end.one(Encounter)
    active = encounter and encounter.active
    places = {(edit["kind"], edit["id"]): None for edit in edits if edit["kind"] != "Encounter"}
    ending = [*edits_between(start, middle.table, places), *marks[: middle.entries]]
    beginning = [*edits_between(middle.table, end, places), *marks[middle.entries :]]
    fight = (edit for edit in edits if edit["kind"] == "Encounter")
    return (*fight, *ending, *(edit | {"begins": active} for edit in beginning))


def _types_on(earlier: tuple[Edit, ...], later: tuple[Edit, ...]) -> bool:
    """Text is saved as it is typed, and one paragraph should not take twenty undos."""
    text = later[0].get("before")
    if not (len(later) == 1 and isinstance(text, str) and " " in text and len(earlier) == 1):
        return False
    first, second = earlier[0], later[0]
    return (
        all(first[part] == second[part] for part in ("id", "path")) and first.get("after") == text and "after" in second
    )
