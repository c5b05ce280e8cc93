"""Characters in the roster, the sheet that a viewer has open, and the rolls asked of them."""

from collections.abc import Callable, Iterable, Mapping

from app.rules import chosen
from app.table import Ask, Character, Note, Seat, Table
from app.views.campaign import choices_view
from app.views.standing import Owners, Standing, View


def plays(table: Table, key: str) -> Owners:
    character = table.characters.get(key)
    return {character.owner_id: (key,), character.borrower_id: (key,)} if character else {}


def by_player(table: Table, things: Iterable[tuple[str, str]]) -> Owners:
    """Each of the `things` is an id, and the character whose players own it."""
    owners: dict[str | None, tuple[str, ...]] = {}
    for key, character in things:
        for seat in plays(table, character):
            owners[seat] = (*owners.get(seat, ()), key)
    return owners


def roster(table: Table, viewer: Seat) -> list[str]:
    """The characters that the viewer knows of, player characters first."""
    known = (c for c in table.characters.values() if c.known_to(viewer))
    return [character.id for character in sorted(known, key=lambda character: character.npc)]


def summary(character: Character, insider: bool) -> View:
    numbers = insider or not character.npc or character.ally or character.numbers_shown
    if (view := character.memo.get(numbers)) is None:
        view = character.memo[numbers] = {
            "id": character.id,
            "name": character.name,
            "npc": character.npc,
            "ally": character.npc and character.ally,
            "away": character.away,
            "exposure": character.exposure,
            "numbers_shown": character.numbers_shown,
            "portrait": character.portrait,
            "health": character.sheet.health(),
            "tags": character.sheet.tags(),
            "meters": [meter._asdict() for meter in character.sheet.meters()] if numbers else [],
        }
    summarised: View = view
    return summarised


def character_view(table: Table, key: str, standing: Standing) -> View | None:
    character = table.characters.get(key)
    if character is None or not (standing.insider or character.shown):
        return None
    is_open = standing.insider or not character.npc
    return summary(character, standing.insider) | {
        "owner": _seat(table, character.owner_id),
        "borrower": _seat(table, character.borrower_id) if is_open else None,
        "yours": bool(standing.own),
        "can_edit": standing.insider,
        "can_manage": standing.gm,
        "fighting": table.encounter is not None and key in table.encounter.members,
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


def sheet_view(table: Table, key: str, standing: Standing) -> View | None:
    view = character_view(table, key, standing)
    if view is None or view["sheet"] is None:
        return None
    character, note = table.characters[key], table.notes.get(Note.key(key))
    return view | {
        "campaign": table.campaign.id,
        "system": table.system.id,
        "sheet": view["sheet"] | {name: getattr(character.sheet, name) for name in character.sheet.story},
        "readings": _under_the_rules(table, character, character.sheet.readings),
        "house_rules": table.campaign.house_rules,
        "story": character.sheet.story,
        "choices": choices_view(character.sheet.choices()),
        "seats": [_seat(table, seat.id) for seat in table.seats.values() if not seat.display] if standing.gm else [],
        "note": (note.text if note else "") if standing.gm else None,
    }


def acting_view(table: Table, character: Character, gm: bool) -> View:
    """For those who may act for it."""
    actions = _under_the_rules(table, character, character.sheet.actions)
    return {"id": character.id, "name": character.name, "system": table.system.id, "gm": gm, **actions}


def _under_the_rules(table: Table, character: Character, work_out: Callable[[Mapping[str, str]], View]) -> View:
    rules = table.campaign.house_rules
    if (known := character.memo.get(work_out.__name__)) is None or known[0] != rules:
        known = character.memo[work_out.__name__] = (rules, work_out(rules))
    view: View = known[1]
    return view


def _seat(table: Table, seat_id: str | None) -> View | None:
    return None if seat_id is None else {"id": seat_id, "name": table.seats[seat_id].name}


def asked_of(table: Table, key: str) -> Owners:
    return by_player(table, [(ask.id, ask.character) for ask in table.asks.values()])


def asks_view(table: Table, key: str, standing: Standing) -> View:
    return {
        "asks": [_ask(table, ask, standing) for ask in table.asks.values() if standing.gm or ask.id in standing.own]
    }


def _ask(table: Table, ask: Ask, standing: Standing) -> View:
    character, settled = table.characters[ask.character], table.system.referee.ask_choices
    picks = chosen(settled, ask.picks)
    return {
        "id": ask.id,
        "character": character.id,
        "name": character.name,
        "stat": ask.stat,
        "terms": [choice.options[picks[choice.id]] for choice in settled if picks[choice.id] != choice.default],
        "reason": ask.reason,
        "visibility": ask.visibility,
        "chance": character.sheet.chance(ask.stat, picks),
        "with_luck": character.sheet.chance(ask.stat, picks, luck=True),
        "choices": choices_view(choice for choice in character.sheet.choices() if choice.id not in picks),
        "yours": ask.id in standing.own,
        "can_cancel": standing.gm or not ask.purpose,
        "other_stats": list(character.sheet.stats) if standing.gm and ask.purpose else [],
    }
