"""A character in the list, and the sheet that a viewer has open."""

from app.engine import Table
from app.engine.views.viewer import View, ViewerRole
from app.features.characters.model import Character
from app.features.characters.views import _under_the_rules, choices_view, summary
from app.features.encounters.model import Encounter
from app.features.sheets.model import Note


def character_view(table: Table, key: str, role: ViewerRole) -> View | None:
    character = table.all(Character).get(key)
    if character is None or not (role.insider or character.shown):
        return None
    is_open = role.insider or not character.npc
    encounter = table.one(Encounter)
    return summary(character, role.insider) | {
        "owner": _seat(table, character.owner_id),
        "borrower": _seat(table, character.borrower_id) if is_open else None,
        "yours": bool(role.own),
        "can_edit": role.insider,
        "can_manage": role.gm,
        "fighting": encounter is not None and key in encounter.members,
        "sheet": _fields(character) if is_open else None,
    }


def _fields(character: Character) -> View:
    if "fields" not in character.memo:
        # The long text is left to the open sheet, or a few wordy characters would swell every first frame.
        plain, own = character.sheet.model_dump(exclude=set(character.sheet.story)), vars(character.sheet)
        # A list that is plain already is not kept twice.
        character.memo["fields"] = {
            name: own[name] if own.get(name, ...) == value else value for name, value in plain.items()
        }
    fields: View = character.memo["fields"]
    return fields


def sheet_view(table: Table, key: str, role: ViewerRole) -> View | None:
    view = character_view(table, key, role)
    if view is None or view["sheet"] is None:
        return None
    character, note = table.all(Character)[key], table.all(Note).get(Note.key(key))
    return view | {
        "campaign": table.campaign.id,
        "system": table.system.id,
        "sheet": view["sheet"] | {name: getattr(character.sheet, name) for name in character.sheet.story},
        "readings": _under_the_rules(table, character, character.sheet.readings),
        "house_rules": table.campaign.house_rules,
        "story": character.sheet.story,
        "choices": choices_view(character.sheet.choices()),
        "seats": [_seat(table, seat.id) for seat in table.seats.values() if not seat.display] if role.gm else [],
        "note": (note.text if note else "") if role.gm else None,
    }


def _seat(table: Table, seat_id: str | None) -> View | None:
    return None if seat_id is None else {"id": seat_id, "name": table.seats[seat_id].name}
