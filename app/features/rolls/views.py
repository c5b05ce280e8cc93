"""The rolls that a viewer is asked for."""

from typing import TypedDict

from app.dice import Visibility
from app.engine import Panel, Table, View, ViewerRole
from app.engine.views.viewer import Owners
from app.features.characters.model import Character
from app.features.characters.views import choices_view, owned_by_players
from app.features.rolls.model import RollRequest
from app.rules import ChoiceView, _, chosen, still_valid


class AskView(TypedDict):
    id: str
    character: str
    name: str
    system: str
    stat: str
    terms: list[str]
    reason: str
    visibility: Visibility
    chance: float | None
    outcomes: list[str]
    with_luck: float | None
    choices: list[ChoiceView]
    yours: bool
    can_roll: bool
    can_cancel: bool
    other_stats: list[str]


class AsksView(TypedDict):
    asks: list[AskView]


def asks_view(table: Table, role: ViewerRole) -> AsksView:
    asks = table.all(RollRequest).values()
    return {"asks": [_ask(table, ask, role) for ask in asks if role.gm or ask.id in role.owns]}


def _ask(table: Table, ask: RollRequest, role: ViewerRole) -> AskView:
    character, gm_choices = table.all(Character)[ask.character], table.system.referee.ask_choices
    picks = chosen(gm_choices, still_valid(gm_choices, ask.picks))
    can_roll = character.sheet.untrained is not None or ask.stat in character.sheet.stats
    return {
        "id": ask.id,
        "character": character.id,
        "name": character.name,
        "system": table.system.id,
        "stat": ask.stat,
        "terms": character.sheet.terms(ask.stat, gm_choices, picks),
        "reason": ask.why,
        "visibility": ask.visibility,
        "chance": character.sheet.chance(ask.stat, picks),
        "outcomes": character.sheet.outcomes(ask.stat, picks)
        if can_roll
        else [_("This roll is no longer on the sheet.")],
        "with_luck": character.sheet.chance(ask.stat, picks, luck=True),
        "choices": choices_view(choice for choice in character.sheet.choices() if choice.id not in picks),
        "yours": ask.id in role.owns,
        "can_roll": can_roll,
        "can_cancel": role.gm or not ask.purpose,
        "other_stats": list(character.sheet.stats) if role.gm and ask.purpose else [],
    }


def _players_asked(table: Table) -> Owners:
    return owned_by_players(table, [(ask.id, ask.character) for ask in table.all(RollRequest).values()])


ASKS = View(
    "asks",
    asks_view,
    reads=[RollRequest],
    reads_part_of={Character: lambda before, after, changes: bool(after.all(RollRequest))},
    owners=_players_asked,
    panels=[Panel("rolls/asks.html", "asks", region="alerts", order=30)],
)
