"""Characters in the roster, the sheet that a viewer has open, and the rolls asked of them."""

from collections.abc import Callable, Iterable, Mapping

from app.engine import Seat, Table
from app.engine.views.viewer import Owners, View
from app.features.characters.model import Character
from app.rules import Choice


def choices_view(choices: Iterable[Choice]) -> list[View]:
    return [
        {"id": c.id, "label": c.label, "options": dict(c.options), "default": c.default, "sways": c.sways}
        for c in choices
    ]


def plays(table: Table, key: str) -> Owners:
    character = table.all(Character).get(key)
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
    known = (c for c in table.all(Character).values() if c.known_to(viewer))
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
