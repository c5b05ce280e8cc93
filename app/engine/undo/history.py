"""Adding steps to the undo history, and finding the one that a seat can undo or redo."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from app.engine.commands import command_key
from app.engine.model import Seat
from app.engine.table import Table
from app.engine.transaction import Transaction
from app.engine.undo.edits import edits_since, flag_edit
from app.engine.undo.steps import Edit, UndoStep
from app.engine.undo.versions import versioned
from app.i18n import Event
from app.rules import BaseCommand

# Counted for each seat, so that a player cannot see a GM's secret actions push out their own.
STEPS_PER_SEAT = 50

_LABEL_WITH_NAME = Event("undo.label", "{action} ({name})")


def label(table: Table, step: UndoStep) -> str:
    """What users call a step, such as "Attack (Robin)"."""
    moves = (move.label for move in table.system.moves if command_key(move) == step.command)
    action = table.features.labels.get(step.command) or next(moves, None) or step.label
    return _LABEL_WITH_NAME(action=action, name=step.subject_name) if step.subject_name else action


def undoable(table: Table, seat: Seat) -> UndoStep | None:
    """The step that Undo would take back: for a GM the table's last, and for a player their own last."""
    latest = _last_done(table, seat.id, with_story=True)
    if not seat.gm:
        return latest if latest and not latest.rolled and _is_open_to_player(table, latest, seat) else None
    for author, steps in table.history.by_seat.items():
        if steps and (latest is None or next(reversed(steps.values())).position > latest.position):
            step = _last_done(table, author, with_story=author == seat.id)
            latest = step if step and (latest is None or step.position > latest.position) else latest
    return latest


def redoable(table: Table, seat: Seat) -> UndoStep | None:
    """The step that the seat undid last."""
    step = max(table.history.undone_by(seat.id), key=lambda step: step.undone_at, default=None)
    return step if step and (seat.gm or _is_open_to_player(table, step, seat)) else None


def _last_done(table: Table, seat_id: str, with_story: bool) -> UndoStep | None:
    for step in reversed(table.history.authored_by(seat_id).values()):
        if step.undone_by is None and (with_story or not _edits_story(table, step.edits)):
            return step
    return None


def _edits_story(table: Table, edits: Sequence[Edit]) -> bool:
    """A sheet's story is saved as it is typed, and a GM who wants their own last action must not erase a player's."""
    path = edits[0]["path"]
    return len(edits) == 1 and path[:1] == ["sheet"] and table.system.sheet.is_prose(path[1:])


def _is_open_to_player(table: Table, step: UndoStep, seat: Seat) -> bool:
    own = step.seat_id == seat.id and not step.by_gm
    return own and all(may_undo(table, step, seat) for may_undo in table.features.may_undo)


def make_latest(tx: Transaction, step: UndoStep) -> None:
    """Make a step the next to be undone."""
    tx.drop(step)
    tx.put(replace(step, position=tx.id_and_position()[1], undone_by=None, undone_at=0))


def add_step(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    """Add the step that undoes what a command has changed since `start`."""
    edits = edits_since(start, tx)
    if not edits and not tx.flags:
        return
    entries = tx.entries
    # Undoing what a revealed roll caused does not hide the roll again.
    edits += [flag_edit(entry.id, "undone", False) for entry in entries if not entry.revealed]
    edits += [flag_edit(key, flag, value) for key, flags in tx.flags.items() for flag, value in flags.items()]
    for undone in tx.table.history.undone_by(actor.id):
        tx.drop(undone)
    own = tx.table.history.authored_by(actor.id).values()
    if (last := next(reversed(own), None)) and _continues_typing(start, last.edits, edits) and last.undone_by is None:
        make_latest(tx, replace(last, edits=(last.edits[0] | {"after": edits[0]["after"]},)))
        return
    for oldest in islice(own, max(0, len(own) + 1 - STEPS_PER_SEAT)):
        tx.drop(oldest)
    # A secret roll can have a public result, and its label would give the roll away.
    deciding = [entry for entry in entries if entry.kind == "roll"] or entries
    step = UndoStep(
        *tx.id_and_position(),
        seat_id=actor.id,
        by_gm=actor.gm,
        label=str(command.label),
        command=command_key(type(command)),
        edits=tuple(edits),
        character=tx.answer.get("character_id") or command.about,
        public=any(entry.audience == "public" for entry in deciding),
        subject_name=tx.undo_subject,
        rolled=tx.rolled,
        ended_turn=command.ends_turn,
    )
    for finish in start.features.finish_undo_step:
        step = finish(step, tx, start)
    tx.put(versioned(start, step))


def _continues_typing(table: Table, earlier: Sequence[Edit], later: Sequence[Edit]) -> bool:
    """A sheet's story is saved as it is typed, and one paragraph should not take twenty undos."""
    first, second = earlier[0], later[0]
    same_field = (first["id"], first["path"]) == (second["id"], second["path"])
    both_story = _edits_story(table, earlier) and _edits_story(table, later)
    same_version = first.get("version", 1) == table.system.sheet.version
    continues = both_story and " " in second.get("before", "") and first.get("after") == second["before"]
    return same_field and same_version and continues
