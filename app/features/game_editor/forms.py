"""What the editor's outline and forms show."""

import re
from functools import cache
from typing import Any, NamedTuple

from app.dice import typed_name
from app.features.game_editor import outcomes
from app.i18n import Language
from app.rules import Missing, _
from app.systems.custom import changes, game_file
from app.systems.custom.definition import Game, Section
from app.systems.custom.distances import bands_by_reach
from app.systems.custom.rules import Rules
from app.systems.custom.translating import starting_game


class StartingPoint(NamedTuple):
    id: str
    name: str
    summary: str


@cache
def starting_points(language: Language) -> list[StartingPoint]:
    games = {name: starting_game(name, language) for name in game_file.STARTING_POINTS}
    return [StartingPoint(key, game.name, re.split(r"(?<=[.!?])\s", game.about)[0]) for key, game in games.items()]


def form_values(rules: Rules, part_id: str) -> dict[str, Any]:
    """For form.html. `form` names the macro that has the part's boxes."""
    game = rules.game
    common = {
        "part_id": part_id,
        "game": game,
        "fields": list(rules.fields.values()),
        "section": None,
        "words": outcomes,
        "was": changes.values_of(game, part_id),
        "bands": bands_by_reach(game.distances),
    }
    if whole := {"game": game, "turns": game.turns, "distances": game.distances}.get(part_id):
        return common | {"form": part_id, "part": whole}
    if section := rules.sections.get(part_id):
        return common | {"form": "section", "part": section}
    if ask := rules.asks.get(part_id):
        return common | {"form": "ask", "part": ask}
    for section, field in game.placed():
        if field.id == part_id:
            copy = _copy(game, section, part_id)
            return common | {"form": field.kind, "part": field, "section": section, "copy": copy}
    raise Missing(_("The game has no such part. It may have been removed."))


def _copy(game: Game, section: Section, field_id: str) -> dict[str, Any]:
    """The `add_to_game` that puts a copy after a field. The page adds the values in the form."""
    index = [field.id for field in section.fields].index(field_id)
    field, following = section.fields[index], section.fields[index + 1 :]
    values = {"kind": field.kind, "name": changes.free_name(game, field.name, field.kind == "roll")}
    return {"to": section.id, "before": following[0].id if following else None, "values": values}


def names_for(rules: Rules, part_id: str, draft: dict[str, Any]) -> list[tuple[str, str]]:
    """Each name that the part's formulas can use, and how it is typed. Those that only rolls have come first."""
    scope = rules.sheet_scope
    if roll := rules.rolls.get(part_id):
        each = draft.get("each", roll.each)
        is_known = isinstance(each, str) and (each in rules.sections or each in rules.fields)
        scope = rules.roll_scope(roll.model_copy(update={"each": each if is_known else None}))
    named = sorted(scope.by_name.items(), key=lambda pair: pair[1].kind not in ("this", "column", "ask"))
    return [(name, typed_name(name)) for name, symbol in named if symbol.part != part_id]
