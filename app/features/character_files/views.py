"""A roster before it is imported."""

from app.engine import Seat, Table
from app.engine.views.table import view_for
from app.engine.views.viewer import View
from app.features.character_files.columns import OWN, columns
from app.features.character_files.roster import MAX_MISTAKES, Roster, cell_of
from app.features.characters.model import Character
from app.rules import Missing

PREVIEWED = 50


def left_out(roster: Roster) -> View:
    unheaded = [cell._asdict() for cell in roster.unheaded]
    return {"ignored": roster.ignored, "skipped": roster.skipped, "unheaded": unheaded}


def roster_view(table: Table, roster: Roster) -> View:
    blank = table.system.sheet()
    usual = {column: cell_of(blank, column, blank) for column in columns(table.system)[len(OWN) :]}
    taken = {character.name for character in table.all(Character).values()}
    return {
        "characters": sum(newcomer.copies for newcomer in roster.newcomers.values()),
        "rows": len(roster.newcomers),
        "namesakes": sum(newcomer.name in taken for newcomer in roster.newcomers.values()),
        **left_out(roster),
        "errors": [mistake._asdict() for mistake in roster.mistakes],
        "more_errors": len(roster.mistakes) >= MAX_MISTAKES,
        "preview": [
            {
                "row": row,
                "name": newcomer.name,
                "count": newcomer.copies,
                "hidden": newcomer.hidden,
                "ally": newcomer.ally,
                "meters": [meter._asdict() for meter in newcomer.sheet.meters()],
                "summary": [
                    f"{column.title} {cell[:200]}"
                    for column, default in usual.items()
                    if (cell := cell_of(newcomer.sheet, column, blank)) != default
                ],
            }
            for row, newcomer in list(roster.newcomers.items())[:PREVIEWED]
        ],
    }


def readable(table: Table, seat: Seat, character_id: str) -> Character:
    """Whoever may read a sheet may take a copy of it."""
    if view_for(table, seat, "sheet", character_id) is None:
        raise Missing("There is no such sheet for this seat to read.")
    return table.all(Character)[character_id]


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
