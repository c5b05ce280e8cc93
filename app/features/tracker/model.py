"""Saved encounters, and the dice that a fight's turns rolled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from app.engine import FileId, Int64, Listed, Name, Record, Ref, record
from app.engine.records import Key
from app.features.characters.model import Character, Crop, Exposure
from app.features.rolls.model import Faces
from app.rules import _

# A deleted opponent keeps its id, under which the encounter makes it again.
_Member = Annotated[str, Ref(Character, if_deleted="keep")]


@record(table="memories", undoable=False, exported=False)
class TurnRolls(Record):
    """What undo must not take back from a fight: the dice of its turns, and when the present one began."""

    encounter: str
    rolls: Mapping[str, Faces] = field(default_factory=dict)
    started: Int64 = 0


@dataclass(frozen=True, slots=True)
class SavedOpponent:
    """An opponent as it was when an encounter was saved."""

    name: Name
    sheet: Mapping[str, Any]
    exposure: Exposure
    numbered: bool = False
    portrait: FileId | None = None
    crop: Crop | None = None
    sheet_version: Annotated[int, Field(ge=1, lt=2**31)] = 1
    icon: Key | None = None


@record(
    table="lineups",
    limit=200,
    undo_name="Lineup",
    missing=_("There is no such saved encounter."),
    too_many=lambda limit: _("A campaign can keep {limit} saved encounters. Forget one first.", limit=limit),
)
class SavedEncounter(Listed):
    name: Name
    members: Annotated[tuple[_Member, ...], Field(fail_fast=True)]
    opponents: Mapping[_Member, SavedOpponent] = field(default_factory=dict)
    """By character id. These copies stay when the characters are deleted."""
    fought: bool = False
    """Whether any of its opponents has been in a fight since it was saved."""
