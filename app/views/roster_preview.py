"""A roster before it is imported."""

from app.table import Table
from app.table.character_files.columns import OWN, columns
from app.table.character_files.roster import MAX_MISTAKES, Roster, cell_of
from app.views.standing import View

PREVIEWED = 50


def left_out(roster: Roster) -> View:
    unheaded = [cell._asdict() for cell in roster.unheaded]
    return {"ignored": roster.ignored, "skipped": roster.skipped, "unheaded": unheaded}


def roster_view(table: Table, roster: Roster) -> View:
    blank = table.system.sheet()
    usual = {column: cell_of(blank, column, blank) for column in columns(table.system)[len(OWN) :]}
    taken = {character.name for character in table.characters.values()}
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
