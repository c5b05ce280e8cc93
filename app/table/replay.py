"""Amending a roll: it is played again on the table as it was, and only the difference reaches the table as it is."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from app.rules import Stale
from app.table import history
from app.table.action import Action
from app.table.deeds import effects
from app.table.edits import Edit, Places, edits_between, force, restore
from app.table.entry import Entry
from app.table.fields import build, fields_of
from app.table.records import Character, Encounter, Record
from app.table.stage import Stage
from app.table.state import Table

Play = Callable[[Action, Sequence[Sequence[Any]]], Stage]
"""Plays the amended move in an action, with these dice."""


def amend(action: Action, entry: Entry, play: Play) -> None:
    assert entry.deed
    present, world = action.table, action.world
    old_edits = entry.deed["edits"] if "edits" in entry.deed else history.in_force(present, entry.deed["versions"])
    before, after = _tables_around(action, entry, old_edits)
    stage = play(trial := Action(before, world), entry.deed["faces"])
    if totals := list(_running_totals(before, after, trial.table, present)):
        for old, new in totals:
            before, after = before.holding(old), after.holding(new)
        play(trial := Action(before, world), stage.reel.throws)
    _keep_asks(trial, before, after)
    new_edits = effects(before, trial)
    places = {(edit["kind"], edit["id"]): None for edit in (*old_edits, *new_edits)}
    _apply(action, edits_between(_aged(action, after, places), _aged(action, trial.table, places), places))
    for new_entry in trial.entries:
        if new_entry.deed:
            trial.rewrite(None, replace(new_entry, deed=new_entry.deed | {"edits": new_edits}))
    action.adopt_log(trial)
    action.flag(entry.id, "amended", True)
    for notice in entry.deed.get("notices", ()):
        action.flag(notice, "undone", True)


def _tables_around(action: Action, entry: Entry, edits: Sequence[Edit]) -> tuple[Table, Table]:
    """The table just before the roll and just after it, as far as the roll is concerned."""
    assert entry.deed
    # Of the rolls that are waiting, only those that this one answered or called for are any part of it.
    past = Action(action.table.but(asks={}), action.world)
    if "before" in entry.deed:
        force(past, edits, "before")
        _turn_back(past, entry.deed["before"], time_passed=any(edit["kind"] == "Campaign" for edit in edits))
    else:
        force(past, [*edits, *history.edits_after(action.table, entry.position)], "before")
    before = past.table
    force(past, edits, "after")
    return _without_the_deleted(before), _without_the_deleted(past.table)


def _without_the_deleted(table: Table) -> Table:
    return table.but(asks={key: ask for key, ask in table.asks.items() if ask.character in table.characters})


def _turn_back(past: Action, stored: dict[str, Any], time_passed: bool) -> None:
    table, number = past.table, stored["round"]
    past.put(replace(table.campaign, clock=stored["clock"], house_rules=stored["house_rules"]))
    if number:
        past.put(replace(table.encounter or Encounter("ended", ()), round=number))
    elif table.encounter:
        past.drop(table.encounter)
    for key, task in table.tasks.items():
        past.put(replace(task, progress=stored["tasks"].get(key, task.progress)))
    for key, character in table.characters.items():
        if key in stored["characters"]:
            past.put(build(Character, fields_of(character) | stored["characters"][key], table.system))
        elif time_passed and character.minds_time:
            # Time had no hold on this one then, so the replay must not roll for it.
            past.put(replace(character, away=True))


def _running_totals(before: Table, after: Table, amended: Table, present: Table) -> Iterator[tuple[Record, Record]]:
    """Where the amendment adds to wounds or progress that have changed since: today's, without the roll and with it."""
    for key, now in present.characters.items():
        old, new = before.characters[key], after.characters[key]
        if amended.characters[key].sheet is old.sheet or _harm(now) == _harm(new):
            continue
        unharmed = _harm(old) == _harm(new) and old.sheet.tags() == new.sheet.tags()
        if unharmed and amended.characters[key].sheet != new.sheet:
            yield _with_harm(old, now), _with_harm(new, now)
    for key, task in present.tasks.items():
        was = after.tasks[key].progress
        if was != amended.tasks[key].progress and was != task.progress and task.progress < task.target:
            yield replace(task, progress=max(0, task.progress - was + before.tasks[key].progress)), task


def _harm(character: Character) -> dict[str, Any]:
    return {name: getattr(character.sheet, name) for name in character.sheet.harm}


def _with_harm(character: Character, other: Character) -> Character:
    return replace(character, sheet=character.sheet.model_copy(update=_harm(other)))


def _keep_asks(trial: Action, before: Table, after: Table) -> None:
    """A save that both versions call for is the same one, and may have been made already."""
    old_asks = [ask for key, ask in after.asks.items() if key not in before.asks]
    for new in [ask for key, ask in trial.table.asks.items() if key not in before.asks]:
        if old := next((old for old in old_asks if replace(new, id=old.id, position=old.position) == old), None):
            trial.drop(new)
            trial.put(old)


def _aged(action: Action, table: Table, places: Places) -> Table:
    """Without what has run out by now, such as a drain of Luck."""
    later = Action(table.holding(action.table.campaign), action.world)
    stage = Stage(later)
    for _, key in places:
        if (character := table.characters.get(key)) and character.minds_time:
            table.system.referee.time_passes(stage, stage.figure(character), 0)
    stage.close()
    return later.table.holding(table.campaign)


def _apply(action: Action, edits: Collection[Edit]) -> None:
    for key in dict.fromkeys(edit["id"] for edit in edits):
        own = [edit for edit in edits if edit["id"] == key]
        try:
            restore(action, own, "after")
        except Stale as error:
            cause = _what_changed(action.table, own[0])
            raise Stale(f"That roll cannot be amended: {cause}. Undo the later change first.") from error


def _what_changed(table: Table, edit: Edit) -> str:
    if record := table.characters.get(edit["id"]) or table.tasks.get(edit["id"]):
        return f"{record.name} has changed since"
    return "the save that it called for has been settled" if edit["kind"] == "Ask" else "the table has changed since"
