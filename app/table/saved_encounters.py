"""Keeping a saved encounter's opponents as they were saved, so that it can be played again."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from app.table.action import Action
from app.table.character_files.newcomer import read_sheet
from app.table.naming import expose
from app.table.records import Character, Exposure, Lineup, SavedOpponent
from app.table.state import Table


def copies_of(characters: Iterable[Character]) -> dict[str, SavedOpponent]:
    return {character.id: _copy(character) for character in characters if character.is_opponent}


def _copy(c: Character) -> SavedOpponent:
    return SavedOpponent(c.name, c.sheet.model_dump(mode="json"), c.exposure, c.numbered, c.portrait)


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
            expose(
                action, replace(character, sheet=character.sheet.model_copy(update=state)), _exposure(character, copy)
            )


def mark_fought(action: Action, fighters: Collection[str]) -> None:
    """Mark the saved encounters whose opponents are all among a fight's members. Call it before they are shown."""
    characters = action.table.characters
    for saved in action.table.lineups.values():
        opponents = [characters[key] for key in saved.members if key in characters and characters[key].is_opponent]
        if not saved.fought and opponents and all(opponent.id in fighters for opponent in opponents):
            copies = {opponent.id: _as_prepared(opponent, saved) for opponent in opponents}
            action.put(replace(saved, opponents=copies, fought=True))


def _as_prepared(opponent: Character, saved: Lineup) -> SavedOpponent:
    """As it was saved, but hidden if the GM has hidden it since."""
    # An encounter that was saved by an earlier version has no copies yet.
    copy = saved.opponents.get(opponent.id) or _copy(replace(opponent, sheet=opponent.sheet.fresh()))
    return replace(copy, exposure=_exposure(opponent, copy))


def _exposure(character: Character, copy: SavedOpponent) -> Exposure:
    """Starting an encounter never gives away someone whom the GM has hidden."""
    return "hidden" if character.exposure == "hidden" else copy.exposure


def _to_restore(saved: Lineup) -> dict[str, SavedOpponent]:
    """None before their first fight: until then, a wound or a deletion is the GM's own preparation."""
    return dict(saved.opponents) if saved.fought else {}
