"""The state of the table that a roll's entry stores, so that an amendment can play the roll again as it was."""

from collections.abc import Iterable
from typing import Any

from app.engine import Table, Transaction
from app.engine.undo.edits import edits_since
from app.engine.undo.steps import Edit
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.rolls.model import DamageOffer, Task
from app.rules.sheet import prose_fields

# The fields of a character, beside its sheet, that can affect a roll or who may read it.
_CIRCUMSTANCES = ("name", "exposure", "met_by", "away", "owner_id", "borrower_id")


def circumstances(start: Table, tx: Transaction, characters: Iterable[str]) -> dict[str, Any]:
    """`start` is the table before the roll, and `characters` are the ids of all that the rules looked at."""
    encounter = start.one(Encounter)
    before = {
        "clock": start.campaign.clock,
        "house_rules": dict(start.campaign.house_rules),
        "round": encounter and encounter.round,
        "tasks": {key: task.progress for key, task in start.all(Task).items()},
        "characters": {key: _stored(start.all(Character)[key]) for key in characters},
    }
    if (version := start.system.sheet.version) != 1:
        before["sheet_version"] = version
    if start.system.edition:
        before["edition"] = start.system.edition
    return {"before": before, "edits": effects(start, tx), "notices": [entry.id for entry in tx.entries]}


def effects(start: Table, tx: Transaction) -> list[Edit]:
    """The edits that a roll made. No amendment gives back the action that it took, or an offer that it pushed out."""
    return [edit for edit in edits_since(start, tx, leave_out=Encounter) if edit["id"] not in start.all(DamageOffer)]


def _stored(character: Character) -> dict[str, Any]:
    sheet = character.sheet.model_dump(mode="json", exclude=prose_fields(type(character.sheet)), exclude_defaults=True)
    return {"sheet": sheet, **{name: getattr(character, name) for name in _CIRCUMSTANCES}}
