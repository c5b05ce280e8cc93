"""Characters in the roster, and the sheet that a viewer has open."""

from app.table import Character, Seat, Table
from app.views.campaign import choices_view
from app.views.standing import Standing, View


def plays(table: Table, key: str, seat: Seat) -> bool:
    character = table.characters.get(key)
    return character is not None and character.played_by(seat)


def roster(table: Table, viewer: Seat) -> list[str]:
    """The characters that the viewer knows of, player characters first."""
    known = (c for c in table.characters.values() if _known(c, viewer.gm or c.played_by(viewer)))
    return [character.id for character in sorted(known, key=lambda character: character.npc)]


def _known(character: Character, insider: bool) -> bool:
    return insider or character.shown


def _open(character: Character, insider: bool) -> bool:
    return insider or not character.npc


def summary(character: Character, insider: bool) -> View:
    meters = character.sheet.meters() if _open(character, insider) else ()
    return {
        "id": character.id,
        "name": character.name,
        "npc": character.npc,
        "away": character.away,
        "exposure": character.exposure,
        "health": character.sheet.health(),
        "meters": [meter._asdict() for meter in meters],
    }


def character_view(table: Table, key: str, standing: Standing) -> View | None:
    character = table.characters.get(key)
    if character is None or not _known(character, standing.insider):
        return None
    is_open = _open(character, standing.insider)
    return summary(character, standing.insider) | {
        "owner": _seat(table, character.owner_id),
        "borrower": _seat(table, character.borrower_id) if is_open else None,
        "yours": standing.mine,
        "can_edit": standing.insider,
        "can_manage": standing.gm,
        "fighting": table.encounter is not None and key in table.encounter.members,
        "sheet": character.sheet.model_dump() if is_open else None,
    }


def sheet_view(table: Table, key: str, standing: Standing) -> View | None:
    view = character_view(table, key, standing)
    if view is None or view["sheet"] is None:
        return None
    sheet = table.characters[key].sheet
    return view | {
        "system": table.system.id,
        "readings": sheet.readings(),
        "choices": choices_view(sheet.check_choices),
        "seats": [_seat(table, seat) for seat in table.seats] if standing.gm else [],
    }


def _seat(table: Table, seat_id: str | None) -> View | None:
    return None if seat_id is None else {"id": seat_id, "name": table.seats[seat_id].name}
