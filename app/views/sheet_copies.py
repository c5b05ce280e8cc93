"""A sheet that is taken away from the table, on paper or as a file."""

from app.table import Character, Missing, Seat, Table
from app.views.standing import View
from app.views.table import part_view


def readable(table: Table, seat: Seat, character_id: str) -> Character:
    """Whoever may read a sheet may take a copy of it."""
    if part_view(table, seat, "sheet", character_id) is None:
        raise Missing("There is no such sheet for this seat to read.")
    return table.characters[character_id]


def print_view(table: Table, character: Character | None) -> View:
    """With no character, a blank one: the game's own lists, with nothing written beside them."""
    sheet, rules = character.sheet if character else table.system.sheet(), table.campaign.house_rules
    owner = table.seats.get(character.owner_id or "") if character else None
    return {
        "blank": character is None,
        "id": character and character.id,
        "name": character.name if character else "",
        "portrait": character and character.portrait,
        "player": owner.name if owner else "",
        "campaign": table.campaign.id,
        "campaign_name": table.campaign.name,
        "system": table.system.id,
        "game": table.system.name,
        "sheet": sheet.model_dump(),
        "stats": dict(sheet.stats),
        "readings": sheet.readings(rules),
        "meters": [meter._asdict() for meter in sheet.meters()],
        "tags": sheet.tags(),
        "story": sheet.story,
    }
