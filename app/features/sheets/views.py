"""The list of characters, and the sheet that a viewer has open."""

from collections.abc import Mapping
from itertools import islice
from typing import ClassVar, Literal, TypedDict

from app.engine import Campaign, DetailView, ListView, Panel, Seat, Table, ViewerRole
from app.engine.messages import OpenItem
from app.engine.views.declarations import Changes, Value, changed_ids
from app.engine.views.table import view_for
from app.features.characters.folders import CHARACTER_FOLDERS, CharacterFolder, moved_characters
from app.features.characters.model import Character
from app.features.characters.views import (
    Summary,
    choices_view,
    players_and_witnesses,
    players_of,
    roster,
    summary,
    witness_names,
)
from app.features.encounters.model import Encounter
from app.features.folders.model import by_name
from app.features.sheets.layout import sheet_layout
from app.features.sheets.model import Note
from app.rules import ChoiceView, Id, Sheet
from app.rules.sheet import prose_fields

OLDEST, NEWEST, FOUND, IN_A_FOLDER = 10, 50, 40, 200


class SeatName(TypedDict):
    id: str
    name: str


class CharacterView(Summary):
    met_by: list[str]
    owner: SeatName | None
    borrower: SeatName | None
    yours: bool
    can_edit: bool
    can_manage: bool
    fighting: bool
    sheet: dict[str, object] | None
    """The game's own fields."""


class FiledCharacter(CharacterView):
    folder: str
    """For a GM, the id of the folder that it is in. One that is in none is a plain `CharacterView`."""


class SheetView(CharacterView):
    campaign: str
    system: str
    edition: str
    blank: bool
    readings: dict[str, object]
    sections_in_readings: bool
    house_rules: Mapping[str, str]
    story: tuple[str, ...]
    choices: list[ChoiceView]
    seats: list[SeatName]
    note: str | None


def character_view(table: Table, character: Character, role: ViewerRole) -> CharacterView | None:
    if not (role.gm_or_owner or character.shown):
        return None
    # A witness is among the view's owners too, and gets no more than any player does of a shown character.
    yours = character.owner_id in role.owns or character.borrower_id in role.owns
    may_edit = role.gm or yours
    may_read = may_edit or not character.npc
    return {
        **summary(character, may_edit, role.cache),
        "met_by": witness_names(table, character) if role.gm else [],
        "owner": _seat(table, character.owner_id),
        "borrower": _seat(table, character.borrower_id) if may_read else None,
        "yours": yours,
        "can_edit": may_edit,
        "can_manage": role.gm,
        "fighting": character.id in _combatants(table),
        "sheet": role.cache.call(character.id, _short_fields, character.sheet) if may_read else None,
    }


def listed_view(table: Table, character: Character, role: ViewerRole) -> CharacterView | None:
    view = character_view(table, character, role)
    if view and role.gm and (folder := CHARACTER_FOLDERS.folder_of(table, character.id)):
        filed: FiledCharacter = {**view, "folder": folder.id}
        return filed
    return view


def is_free_hero(character: CharacterView) -> bool:
    """Whether any player may take this character."""
    return not (character["npc"] or character["away"] or character["owner"] or character["borrower"])


def _short_fields(sheet: Sheet) -> dict[str, object]:
    """The long texts are left to the open sheet, or a few wordy characters would swell every first frame."""
    return sheet.model_dump(exclude=prose_fields(type(sheet)))


def sheet_view(table: Table, character: Character, role: ViewerRole) -> SheetView | None:
    view = character_view(table, character, role)
    if view is None or view["sheet"] is None:
        return None
    sheet, rules, note = character.sheet, table.campaign.house_rules, table.find(Note, Note.key(character.id))
    return {
        **view,
        "campaign": table.campaign.id,
        "system": table.system.id,
        "edition": table.system.edition,
        "sheet": view["sheet"] | {name: getattr(sheet, name) for name in sorted(prose_fields(type(sheet)))},
        "readings": role.cache.call(character.id, type(sheet).readings, sheet, rules),
        "sections_in_readings": sheet.sections_in_readings,
        "blank": sheet.is_blank,
        "house_rules": rules,
        "story": sheet.story,
        "choices": choices_view(sheet.choices()),
        "seats": [{"id": s.id, "name": s.name} for s in table.seats.values() if not s.display] if role.gm else [],
        "note": (note.text if note else "") if role.gm else None,
    }


def _seat(table: Table, seat_id: str | None) -> SeatName | None:
    return None if seat_id is None else {"id": seat_id, "name": table.seats[seat_id].name}


def _combatants(table: Table) -> tuple[str, ...]:
    encounter = table.one(Encounter)
    return encounter.members if encounter else ()


def _joined_or_left_the_fight(before: Table, after: Table, changes: Changes[Encounter]) -> set[str]:
    old, new = _combatants(before), _combatants(after)
    return set() if old == new else {*old} ^ {*new}


def _naming_changed_seats(before: Table, after: Table, changes: Changes[Seat]) -> list[str]:
    seats = set(changed_ids(before, after, changes))
    return [c.id for c in after.all(Character).values() if seats.intersection(players_and_witnesses(c))]


def _first_played(table: Table, seat: Seat) -> str | None:
    return next((character.id for character in table.all(Character).values() if character.played_by(seat)), None)


def shortlist(characters: list[Value]) -> list[Value]:
    """For a GM, the heroes and both ends of the library. A new hero is pushed in before the oldest of the library."""
    if not any(character["can_manage"] for character in characters):
        return characters
    heroes, library = ([c for c in characters if c["npc"] == npc] for npc in (False, True))
    return heroes + library[:OLDEST] + library[OLDEST:][-NEWEST:]


def found(table: Table, viewer: Seat, words: str) -> list[Value | None]:
    """The characters whose names have all the words. With no words, the top of the list, for a refill."""
    wanted = set(words.casefold().split())
    most = FOUND if wanted else OLDEST + sum(not character.npc for character in table.all(Character).values())
    names = ((key, table.all(Character)[key].name.casefold()) for key in roster(table, viewer))
    keys = (key for key, name in names if all(word in name for word in wanted))
    return [view_for(table, viewer, "character", key) for key in islice(keys, most)]


def in_folder(table: Table, gm: Seat, folder_id: str) -> list[Value | None]:
    """The first characters of a folder, by name."""
    folder, characters = table.get(CharacterFolder, folder_id), table.all(Character)
    members = [characters[key] for key in folder.members if key in characters]
    members.sort(key=lambda character: by_name(character.name))
    return [view_for(table, gm, "character", character.id) for character in members[:IN_A_FOLDER]]


CHARACTERS = ListView(
    "character",
    Character,
    listed_view,
    reads_part_of={
        Seat: _naming_changed_seats,
        Encounter: _joined_or_left_the_fight,
        CharacterFolder: moved_characters,
    },
    owners=players_and_witnesses,
    sort_key=lambda character: character.npc,
    shortlist=shortlist,
    panels=[
        Panel("characters/roster.html", "character", container="loose-characters", ignores=("sheet", "meters")),
        Panel("tracker/setup.html", "pick", container="picks"),
    ],
)
SHEET = DetailView(
    "sheet",
    Character,
    sheet_view,
    reads=[Seat, Note],
    reads_part_of={
        Encounter: _joined_or_left_the_fight,
        Campaign: lambda before, after, changes: before.campaign.house_rules != after.campaign.house_rules,
    },
    owners=players_of,
    default=_first_played,
    panels=[Panel("sheets/sheet.html", "sheet", region="sheets", layout=sheet_layout)],
)


class OpenSheet(OpenItem, frozen=True):
    view: ClassVar[str] = SHEET.name

    type: Literal["open_sheet"]
    character: Id | None

    @property
    def key(self) -> str | None:
        return self.character
