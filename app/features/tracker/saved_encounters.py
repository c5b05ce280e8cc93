"""Keeping a saved encounter's opponents as they were saved, so that it can be played again."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from app.engine import Table, Transaction
from app.features.characters.model import Character, Exposure, read_sheet
from app.features.characters.naming import expose
from app.features.tracker.model import SavedEncounter, SavedOpponent
from app.rules import Sheet


def copies_of(characters: Iterable[Character]) -> dict[str, SavedOpponent]:
    return {character.id: _copy(character) for character in characters if character.is_opponent}


def _copy(opponent: Character) -> SavedOpponent:
    sheet = opponent.sheet.model_dump(mode="json")
    copy = SavedOpponent(opponent.name, sheet, opponent.exposure, opponent.numbered, opponent.portrait, opponent.crop)
    return replace(copy, sheet_version=opponent.sheet.version, icon=opponent.icon)


def names(table: Table, saved: SavedEncounter) -> list[str]:
    """The names of the members who would join if the encounter were started now."""
    copies = _to_restore(saved)
    return [member.name for key in saved.members if (member := table.all(Character).get(key) or copies.get(key))]


def restore(tx: Transaction, saved: SavedEncounter) -> None:
    """Heal the opponents, and make the deleted ones again. Edits to the others' sheets are kept."""
    for key, copy in _to_restore(saved).items():
        sheet = read_sheet(tx.table.system, dict(copy.sheet), tx.world.limits, copy.sheet_version)
        character = tx.table.all(Character).get(key)
        if character is None:
            made = Character(key, tx.id_and_position()[1], copy.name, sheet, True, "unmet", icon=copy.icon)
            expose(tx, replace(made, numbered=copy.numbered, portrait=copy.portrait, crop=copy.crop), copy.exposure)
        elif character.is_opponent:
            state = {name: getattr(sheet, name) for name in sheet.passing}
            healed = rearmed(tx.table, character.sheet.model_copy(update=state), sheet)
            expose(tx, replace(character, sheet=healed), _exposure(character, copy))


def is_stripped(table: Table, sheet: Sheet) -> bool:
    armoury = table.system.armoury
    return all(armoury.is_innate(sheet, name) for name in armoury.equipped(sheet))


def rearmed(table: Table, sheet: Sheet, saved: Sheet) -> Sheet:
    """A sheet that has been stripped of all its equipment, as by looting, gets the saved equipment back."""
    armoury = table.system.armoury
    if is_stripped(table, sheet):
        for name, stats in armoury.equipped(saved).items():
            if not armoury.is_innate(saved, name):
                sheet = armoury.equip(sheet, name, stats, table.campaign.house_rules)
    return sheet


def mark_fought(tx: Transaction, fighters: Collection[str]) -> None:
    """Mark the saved encounters whose opponents are all among a fight's members. Call it before they are shown."""
    characters = tx.table.all(Character)
    for saved in tx.table.all(SavedEncounter).values():
        opponents = [characters[key] for key in saved.members if key in characters and characters[key].is_opponent]
        if not saved.fought and opponents and all(opponent.id in fighters for opponent in opponents):
            copies = {opponent.id: _as_prepared(opponent, saved) for opponent in opponents}
            tx.put(replace(saved, opponents=copies, fought=True))


def _as_prepared(opponent: Character, saved: SavedEncounter) -> SavedOpponent:
    """The opponent as it was saved, but with its present face, and hidden if the GM has hidden it since."""
    # An encounter that was saved by an earlier version has no copies yet.
    copy = saved.opponents.get(opponent.id) or _copy(replace(opponent, sheet=opponent.sheet.fresh()))
    exposure = _exposure(opponent, copy)
    return replace(copy, exposure=exposure, portrait=opponent.portrait, crop=opponent.crop, icon=opponent.icon)


def _exposure(character: Character, copy: SavedOpponent) -> Exposure:
    """Starting an encounter never gives away someone whom the GM has hidden."""
    return "hidden" if character.exposure == "hidden" else copy.exposure


def _to_restore(saved: SavedEncounter) -> dict[str, SavedOpponent]:
    """The copies to restore. There are none before the first fight, when a wound or a deletion is preparation."""
    return dict(saved.opponents) if saved.fought else {}
