"""Everything that a seat can ask of its table."""

from typing import Annotated

from pydantic import Field

from app.table.commands import characters, chat, encounters, rolls, safety, seats, sheets
from app.table.commands.base import Command, Id
from app.table.commands.safety import XCard

AnyCommand = Annotated[
    chat.Say
    | rolls.Roll
    | rolls.Check
    | rolls.RevealRoll
    | safety.XCard
    | safety.Resume
    | characters.AddCharacter
    | characters.DeleteCharacter
    | characters.GiveCharacter
    | characters.LendCharacter
    | characters.SetAway
    | characters.SetExposure
    | sheets.EditCharacter
    | sheets.AdjustMeter
    | encounters.StartEncounter
    | encounters.NextTurn
    | encounters.AddCombatant
    | encounters.RemoveCombatant
    | encounters.MoveCombatant
    | encounters.EndEncounter
    | seats.ResetInvite
    | seats.SetJoining
    | seats.SetHouseRule
    | seats.RenameSeat
    | seats.RemoveSeat
    | seats.SetGm
    | seats.ReissueLink,
    Field(discriminator="type"),
]

__all__ = ["AnyCommand", "Command", "Id", "XCard"]
