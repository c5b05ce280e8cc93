"""What a roll's entry keeps of the table around it, so that an amendment can play the roll again as it was."""

from collections.abc import Iterable
from typing import Any

from app.table.action import Action
from app.table.edits import Edit, edits_since
from app.table.records import Character
from app.table.state import Table

# The fields of a character, beside its sheet, that can sway a roll or who may read it.
_CIRCUMSTANCES = ("name", "exposure", "away", "owner_id", "borrower_id")


def circumstances(start: Table, action: Action, characters: Iterable[str]) -> dict[str, Any]:
    """`start` is the table before the roll, and `characters` are all whom the rules looked at."""
    before = {
        "clock": start.campaign.clock,
        "house_rules": dict(start.campaign.house_rules),
        "round": start.encounter and start.encounter.round,
        "tasks": {key: task.progress for key, task in start.tasks.items()},
        "characters": {key: _stored(start.characters[key]) for key in characters},
    }
    return {"before": before, "edits": effects(start, action), "notices": [entry.id for entry in action.entries]}


def effects(start: Table, action: Action) -> list[Edit]:
    """What a roll did. The turn that it took is left out, since no amendment gives that back."""
    return [edit for edit in edits_since(start, action) if edit["kind"] != "Encounter"]


def _stored(character: Character) -> dict[str, Any]:
    sheet = character.sheet.model_dump(mode="json", exclude=set(character.sheet.story), exclude_defaults=True)
    return {"sheet": sheet, **{name: getattr(character, name) for name in _CIRCUMSTANCES}}
