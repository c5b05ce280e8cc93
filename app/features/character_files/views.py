"""The preview of a roster before it is imported, and a sheet for printing."""

from typing import TypedDict

from app.engine import Seat, Table
from app.engine.views.table import view_for
from app.features.character_files.columns import OWN, columns, heading_label
from app.features.character_files.roster import MAX_MISTAKES, Roster, cell_of
from app.features.characters.attachments import Attachment
from app.features.characters.faces import face_view
from app.features.characters.model import Character
from app.features.characters.views import MeterView, meters_view
from app.rules import Missing, Sheet, _

PREVIEWED = 50


class LeftOut(TypedDict):
    """The parts of a roster's file that an import does not use."""

    ignored: list[str]
    skipped: list[int]
    unheaded: list[dict[str, object]]


class PreviewRow(TypedDict):
    row: int
    name: str
    count: int
    hidden: bool
    ally: bool
    meters: list[MeterView]
    summary: list[str]


class RosterView(LeftOut):
    edition: str
    characters: int
    rows: int
    namesakes: int
    errors: list[dict[str, object]]
    more_errors: bool
    preview: list[PreviewRow]


def left_out(roster: Roster) -> LeftOut:
    unheaded = [cell._asdict() for cell in roster.unheaded]
    return {"ignored": roster.ignored, "skipped": roster.skipped, "unheaded": unheaded}


def roster_view(table: Table, roster: Roster) -> RosterView:
    blank = table.system.sheet()
    usual = {column: cell_of(blank, column, blank) for column in columns(table.system)[len(OWN) :]}
    taken = {character.name for character in table.all(Character).values()}

    def summary(sheet: Sheet) -> list[str]:
        """The cells that are not the usual ones, apart from those that the meters show."""
        meters = {(meter.label, str(meter.maximum)) for meter in sheet.meters()}
        return [
            _("{column} {value}", column=heading_label(table.system, column), value=cell[:200])
            for column, default in usual.items()
            if (cell := cell_of(sheet, column, blank)) != default and (column.title, cell) not in meters
        ]

    return {
        "edition": table.system.edition,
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
                "meters": meters_view(newcomer.sheet),
                "summary": summary(newcomer.sheet),
            }
            for row, newcomer in list(roster.newcomers.items())[:PREVIEWED]
        ],
    }


def readable(table: Table, seat: Seat, character_id: str) -> Character:
    """The character, if the seat may read its sheet. That is enough to download or print it."""
    if view_for(table, seat, "sheet", character_id) is None:
        raise Missing(_("There is no such sheet for this seat to read."))
    return table.all(Character)[character_id]


class PrintView(TypedDict):
    blank: bool
    id: str | None
    name: str
    portrait: str | None
    icon: str | None
    player: str
    campaign: str
    campaign_name: str
    system: str
    game: str
    sheet: dict[str, object]
    stats: dict[str, int]
    readings: dict[str, object]
    meters: list[MeterView]
    tags: list[str]
    story: tuple[str, ...]
    attachments: list[tuple[str, object]]
    """The template and the value of each."""


def print_view(table: Table, character: Character | None) -> PrintView:
    """With no character, a blank sheet to fill in by hand."""
    sheet, rules = character.sheet if character else table.system.sheet(), table.campaign.house_rules
    owner = table.seats.get(character.owner_id or "") if character else None
    return {
        "blank": character is None,
        "id": character.id if character else None,
        "name": character.name if character else "",
        "portrait": character.portrait if character else None,
        "icon": face_view(character)["icon"] if character else None,
        "player": owner.name if owner else "",
        "campaign": table.campaign.id,
        "campaign_name": table.campaign.name,
        "system": table.system.id,
        "game": table.system.name,
        "sheet": sheet.model_dump(),
        "stats": dict(sheet.stats),
        "readings": sheet.printed(rules),
        "meters": meters_view(sheet),
        "tags": sheet.tags(),
        "story": sheet.story,
        "attachments": [
            (each.print_template, value)
            for each in table.features.extensions(Attachment)
            if character and (value := each.read(table, character)) is not None
        ],
    }
