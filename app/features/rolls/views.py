"""The rolls that a viewer is asked for."""

from app.engine import Table
from app.engine.views.viewer import Owners, View, ViewerRole
from app.features.characters.model import Character
from app.features.characters.views import by_player, choices_view
from app.features.rolls.model import RollRequest
from app.rules import chosen


def asked_of(table: Table, key: str) -> Owners:
    return by_player(table, [(ask.id, ask.character) for ask in table.all(RollRequest).values()])


def asks_view(table: Table, key: str, role: ViewerRole) -> View:
    return {
        "asks": [_ask(table, ask, role) for ask in table.all(RollRequest).values() if role.gm or ask.id in role.own]
    }


def _ask(table: Table, ask: RollRequest, role: ViewerRole) -> View:
    character, settled = table.all(Character)[ask.character], table.system.referee.ask_choices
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
        "yours": ask.id in role.own,
        "can_cancel": role.gm or not ask.purpose,
        "other_stats": list(character.sheet.stats) if role.gm and ask.purpose else [],
    }
