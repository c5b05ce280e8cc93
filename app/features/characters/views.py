"""The parts of a character that other features' views show."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from app.engine import Seat, Table
from app.engine.views.cache import NO_CACHE, ViewCache
from app.engine.views.viewer import Owners
from app.features.characters.faces import FaceView, face_view
from app.features.characters.model import Character, Exposure
from app.rules import Choice, ChoiceView, Meter, Sheet


def choices_view(choices: Iterable[Choice]) -> list[ChoiceView]:
    return [choice.as_json() for choice in choices]


class MeterView(TypedDict):
    id: str
    label: str
    value: int
    maximum: int
    vital: NotRequired[bool]
    """Left out, it is."""
    bar: NotRequired[bool]


def meters_view(sheet: Sheet) -> list[MeterView]:
    return [_meter_view(meter) for meter in sheet.meters() if meter.on_token]


def _meter_view(m: Meter) -> MeterView:
    view: MeterView = {"id": m.id, "label": m.label, "value": m.value, "maximum": m.maximum}
    return view if m.vital and not m.bar else {**view, "vital": m.vital, "bar": m.bar}


class Summary(FaceView):
    id: str
    away: bool
    exposure: Exposure
    numbers_shown: bool
    health: str
    tags: list[str]
    meters: list[MeterView]
    down: NotRequired[bool]
    """Only there while a vital meter is empty."""


def summary(character: Character, gm_or_owner: bool, cache: ViewCache = NO_CACHE) -> Summary:
    """What every list of characters shows. Players get an opponent's meters only if the GM allows it."""
    with_meters = gm_or_owner or not character.npc or character.ally or character.numbers_shown
    about = cache.call((character.id, with_meters), _summary, character, with_meters)
    # A witness is not told whether the others have met it.
    return {**about, "exposure": "shown"} if character.met_by and not gm_or_owner else about


def _summary(character: Character, with_meters: bool) -> Summary:
    about: Summary = {
        "id": character.id,
        **face_view(character),  # type: ignore[typeddict-item]  # mypy wants `down` from it.
        "away": character.away,
        "exposure": character.exposure,
        "numbers_shown": character.numbers_shown,
        "health": character.sheet.health(),
        "tags": character.sheet.tags(),
        "meters": meters_view(character.sheet) if with_meters else [],
    }
    if not character.sheet.health_level():
        about["down"] = True
    return about


def acting_view(table: Table, character: Character, gm: bool, cache: ViewCache = NO_CACHE) -> dict[str, object]:
    """What the game's template needs to offer a character's moves. The game adds keys of its own."""
    actions = cache.call(character.id, type(character.sheet).actions, character.sheet, table.campaign.house_rules)
    return {"id": character.id, "name": character.name, "system": table.system.id, "gm": gm, **actions}


def players_of(character: Character) -> tuple[str | None, ...]:
    """The ids of the seats that play a character."""
    return character.owner_id, character.borrower_id


def players_and_witnesses(character: Character) -> tuple[str | None, ...]:
    return character.owner_id, character.borrower_id, *character.witnesses


def witness_names(table: Table, character: Character) -> list[str]:
    """For a GM: who has met a character that not everyone has."""
    return [table.seats[key].name for key in character.witnesses if key in table.seats] if character.met_by else []


def owned_by_players(table: Table, things: Iterable[tuple[str, str]]) -> Owners:
    """Takes pairs of a thing's id and a character's id. Each thing belongs to the seats that play its character."""
    owners: dict[str | None, tuple[str, ...]] = {}
    for key, character_id in things:
        character = table.find(Character, character_id)
        for seat in set(players_of(character)) if character else ():
            owners[seat] = (*owners.get(seat, ()), key)
    return owners


def roster(table: Table, viewer: Seat) -> list[str]:
    """The ids of the characters that the viewer knows of, player characters first."""
    known = (c for c in table.all(Character).values() if c.known_to(viewer))
    return [character.id for character in sorted(known, key=lambda character: character.npc)]
