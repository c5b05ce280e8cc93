"""Amending a roll: it is played again on the table as it was, and only the difference reaches the table as it is."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from app.engine import Entry, Record, Table, Transaction
from app.engine.fields import build, fields_of
from app.engine.undo.edits import RecordKeys, edits_between, force, restore
from app.engine.undo.steps import Edit
from app.engine.undo.versions import require_version
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.rolls.circumstances import effects
from app.features.rolls.context import RulesContext
from app.features.rolls.model import DamageOffer, RollRequest, Task
from app.rules import Stale, _

Prompt = TypeVar("Prompt", RollRequest, DamageOffer)
Replay = Callable[[Transaction, Sequence[Sequence[Any]]], RulesContext]
"""Plays the amended move in a transaction, with the given dice."""


def amend(tx: Transaction, entry: Entry, play: Replay) -> None:
    assert entry.replay
    present, world = tx.table, tx.world
    require_version(present, entry.replay.get("before", {}).get("sheet_version", 1))
    if entry.replay.get("before", {}).get("edition", "") != present.system.edition:
        raise Stale(_("The game has been changed since that roll, so it cannot be amended. Roll again instead."))
    old_edits = entry.replay["edits"] if "edits" in entry.replay else _edits_in_force(present, entry.replay["versions"])
    before, after = _tables_around(tx, entry, old_edits)
    context = play(trial := Transaction(before, world), entry.replay["faces"])
    if totals := list(_running_totals(before, after, trial.table, present)):
        for old, new in totals:
            before, after = before.with_record(old), after.with_record(new)
        play(trial := Transaction(before, world), context.replayed_dice.throws)
    _keep_ids(RollRequest, trial, before, after)
    _keep_ids(DamageOffer, trial, before, after)
    new_edits = effects(before, trial)
    keys = {(edit["kind"], edit["id"]): None for edit in (*old_edits, *new_edits)}
    _apply(tx, edits_between(_with_expiries(tx, after, keys), _with_expiries(tx, trial.table, keys), keys))
    for new_entry in trial.entries:
        if new_entry.replay:
            trial.rewrite(None, replace(new_entry, replay=new_entry.replay | {"edits": new_edits}))
    tx.adopt_log(trial)
    tx.flag(entry.id, "amended", True)
    for notice in entry.replay.get("notices", ()):
        tx.flag(notice, "undone", True)


def _tables_around(tx: Transaction, entry: Entry, edits: Sequence[Edit]) -> tuple[Table, Table]:
    """The table as it was just before the roll and just after it, in all that can affect the roll."""
    assert entry.replay
    # Start with no requests or offers. The edits bring back those that this roll answered or made.
    past = Transaction(tx.table.with_all(RollRequest, {}).with_all(DamageOffer, {}), tx.world)
    if "before" in entry.replay:
        force(past, edits, "before")
        _turn_back(past, entry.replay["before"], time_passed=any(edit["kind"] == "Campaign" for edit in edits))
    else:
        force(past, [*edits, *_edits_after(tx.table, entry.position)], "before")
    before = past.table
    force(past, edits, "after")
    return _without_the_deleted(before), _without_the_deleted(past.table)


def _without_the_deleted(table: Table) -> Table:
    def kept(kind: type[Prompt]) -> dict[str, Prompt]:
        return {key: each for key, each in table.all(kind).items() if each.character in table.all(Character)}

    return table.with_all(RollRequest, kept(RollRequest)).with_all(DamageOffer, kept(DamageOffer))


def _turn_back(past: Transaction, stored: dict[str, Any], time_passed: bool) -> None:
    table, number = past.table, stored["round"]
    past.put(replace(table.campaign, clock=stored["clock"], house_rules=stored["house_rules"]))
    encounter = table.one(Encounter)
    if number:
        past.put(replace(encounter or Encounter("ended", ()), round=number))
    elif encounter:
        past.drop(encounter)
    for key, task in table.all(Task).items():
        past.put(replace(task, progress=stored["tasks"].get(key, task.progress)))
    for key, character in table.all(Character).items():
        if key in stored["characters"]:
            values = to_jsonable_python(fields_of(character)) | stored["characters"][key]
            past.put(build(Character, values, table.system))
        elif time_passed and character.minds_time:
            # Passing time did not affect this character then, so the replay must not roll for it.
            past.put(replace(character, away=True))


def _running_totals(before: Table, after: Table, amended: Table, present: Table) -> Iterator[tuple[Record, Record]]:
    """Characters and tasks whose wounds or progress the amendment changes, and that have also changed since the roll.

    Each is yielded with today's total, once without the roll and once with it, so that the replay adds to that total.
    """
    for key, now in present.all(Character).items():
        old, new = before.all(Character)[key], after.all(Character)[key]
        if amended.all(Character)[key].sheet is old.sheet or _harm(now) == _harm(new):
            continue
        unharmed = _harm(old) == _harm(new) and old.sheet.tags() == new.sheet.tags()
        if unharmed and amended.all(Character)[key].sheet != new.sheet:
            yield _with_harm(old, now), _with_harm(new, now)
    for key, task in present.all(Task).items():
        was = after.all(Task)[key].progress
        if was != amended.all(Task)[key].progress and was != task.progress and task.progress < task.target:
            yield replace(task, progress=max(0, task.progress - was + before.all(Task)[key].progress)), task


def _harm(character: Character) -> dict[str, Any]:
    return {name: getattr(character.sheet, name) for name in character.sheet.harm}


def _with_harm(character: Character, other: Character) -> Character:
    return replace(character, sheet=character.sheet.model_copy(update=_harm(other)))


def _keep_ids(kind: type[Prompt], trial: Transaction, before: Table, after: Table) -> None:
    """A save or damage that both the roll and its amendment call for keeps its id, since it may be settled already."""
    existing = before.all(kind)
    earlier = [prompt for key, prompt in after.all(kind).items() if key not in existing]
    for new in [prompt for key, prompt in trial.table.all(kind).items() if key not in existing]:
        if old := next((old for old in earlier if replace(new, id=old.id, position=old.position) == old), None):
            trial.drop(new)
            trial.put(old)


def _with_expiries(tx: Transaction, table: Table, keys: RecordKeys) -> Table:
    """The table without the effects that have expired by today's story time, such as a drain of Luck."""
    later = Transaction(table.with_record(tx.table.campaign), tx.world)
    context = RulesContext(later)
    for _kind, key in keys:
        if (character := table.all(Character).get(key)) and character.minds_time:
            table.system.referee.time_passes(context, context.figure(character), 0)
    context.close()
    return later.table.with_record(table.campaign)


def _apply(tx: Transaction, edits: Collection[Edit]) -> None:
    for key in dict.fromkeys(edit["id"] for edit in edits):
        own = [edit for edit in edits if edit["id"] == key]
        try:
            restore(tx, own, "after")
        except Stale as error:
            raise Stale(_("{reason} Undo the later change first.", reason=_why_not(tx.table, own[0]))) from error


def _why_not(table: Table, edit: Edit) -> str:
    if record := table.all(Character).get(edit["id"]) or table.all(Task).get(edit["id"]):
        return _("That roll cannot be amended: {name} has changed since.", name=record.name)
    if edit["kind"] == RollRequest.spec.undo_name:
        return _("That roll cannot be amended: the save that it called for has been settled.")
    if edit["kind"] == DamageOffer.spec.undo_name:
        return _("That roll cannot be amended: its damage has been dealt or declined.")
    return _("That roll cannot be amended: the table has changed since.")


def _edits_in_force(table: Table, versions: Sequence[dict[str, Any]]) -> list[Edit]:
    """What a roll has done, for an entry of an older version, which lists the edits of the roll and each amendment."""
    for version in versions:
        step = table.history.get(version["act"])
        if version["act"] is None or (step and step.undone_by is None):
            return list(version["edits"])
    raise Stale(_("That roll has been undone, or is too far back to amend."))


def _edits_after(table: Table, position: int) -> list[Edit]:
    """The changes to characters, tasks and the clock since a position in the log, apart from those undone."""
    steps = (step for step in table.history.values() if step.position > position and step.undone_by is None)
    kinds = ("Character", "Task", "Campaign")
    return [edit for step in steps for edit in step.edits if edit["kind"] in kinds and edit["path"]]
