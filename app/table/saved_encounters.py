"""Keeping a saved encounter's opponents as they were saved, so that it can be played again."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from app.table.action import Action
from app.table.character_files.newcomer import read_sheet
from app.table.naming import expose
from app.table.records import Character, Lineup, SavedOpponent
from app.table.state import Table


def copies_of(characters: Iterable[Character]) -> dict[str, SavedOpponent]:
    return {
        c.id: SavedOpponent(c.name, c.sheet.model_dump(mode="json"), c.exposure, c.numbered, c.portrait)
        for c in characters
        if c.is_opponent
    }


def names(table: Table, saved: Lineup) -> list[str]:
    """Of the members who would join if it were started now."""
    copies = _to_restore(saved)
    return [member.name for key in saved.members if (member := table.characters.get(key) or copies.get(key))]


def deleted(table: Table, saved: Lineup) -> list[str]:
    """The ids of the opponents that `restore` would make again."""
    return [key for key in _to_restore(saved) if key not in table.characters]


def restore(action: Action, saved: Lineup) -> None:
    """Take back what play did to the opponents. Edits to the sheets of those who still exist are kept."""
    for key, copy in _to_restore(saved).items():
        sheet = read_sheet(action.table.system, dict(copy.sheet), action.world.limits)
        character = action.table.characters.get(key)
        if character is None:
            made = Character(key, action.stamp()[1], copy.name, sheet, True, "unmet")
            expose(action, replace(made, numbered=copy.numbered, portrait=copy.portrait), copy.exposure)
        elif character.is_opponent:
            state = {name: getattr(sheet, name) for name in sheet.passing}
            expose(action, replace(character, sheet=character.sheet.model_copy(update=state)), copy.exposure)


def mark_fought(action: Action, fighters: Collection[str]) -> None:
    """Call it as characters join a fight, before they are shown."""
    characters = action.table.characters
    opponents = {key for key in fighters if characters[key].is_opponent}
    for saved in action.table.lineups.values():
        if not saved.fought and not opponents.isdisjoint(saved.members):
            present = [characters[key] for key in saved.members if key in characters]
            # An encounter that was saved by an earlier version has no copies yet.
            copies = saved.opponents or copies_of(replace(c, sheet=c.sheet.fresh()) for c in present)
            kept = {key: copy for key, copy in copies.items() if key in characters}
            action.put(replace(saved, opponents=kept, fought=True))


def _to_restore(saved: Lineup) -> dict[str, SavedOpponent]:
    """None before their first fight: until then, a wound or a deletion is the GM's own preparation."""
    return dict(saved.opponents) if saved.fought else {}
