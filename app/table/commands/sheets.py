"""Changing what is on a sheet."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Missing, Prose, Refusal, Stale, StatName, read_name
from app.table.action import Action
from app.table.commands.base import Command, Id, playable
from app.table.records import Character, Seat

Value = bool | int | Prose | None


class EditCharacter(Command):
    """Set one field: `name`, a meter such as `hp`, a field of the sheet, or one `key` of a list on it."""

    type: Literal["edit_character"]
    character: Id
    field: Id
    key: StatName | None = None
    value: Value = Field(description="Null takes a key off its list.")
    was: Value = Field(None, description="If given, the edit is refused when the field holds something else.")

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action, actor, self.character)
        if self.field == "name":
            action.world.limits.name(self.value)
        elif isinstance(self.value, str):
            action.world.limits.note(self.value)
        edited = self._with(character, self.value)
        if edited != character and "was" in self.model_fields_set and not self._unchanged(character):
            if self.key and self.was is None:
                raise Stale(f"{self.key} is already on the sheet.")
            raise Stale("Someone else changed this while you were editing it.")
        action.put(edited)
        _log_meter(action, actor, character, self.field)

    def _with(self, character: Character, value: Value) -> Character:
        if self.field == "name":
            return replace(character, name=read_name(value))
        return replace(character, sheet=character.sheet.edited(self.field, self.key, value))

    def _unchanged(self, character: Character) -> bool:
        """Writing `was` back changes nothing, however it is spelt ("3" or 3), if it is still there."""
        try:
            return self._with(character, self.was) == character
        except Refusal:
            return False


class AdjustMeter(Command):
    """Move hit points, or another meter of the sheet, up or down as far as the rules allow."""

    held_by_pause = True

    type: Literal["adjust_meter"]
    character: Id
    meter: Id
    by: int = Field(ge=-1_000_000, le=1_000_000)

    def apply(self, action: Action, actor: Seat) -> None:
        character = playable(action, actor, self.character)
        meter = character.sheet.meter(self.meter)
        if meter is None:
            raise Missing(
                f"The meters of this sheet are: {', '.join(m.id for m in character.sheet.meters())}."
            )
        action.put(replace(character, sheet=character.sheet.with_meter(meter, meter.value + self.by)))
        _log_meter(action, actor, character, self.meter)


def _log_meter(action: Action, actor: Seat, character: Character, meter_id: str) -> None:
    before = character.sheet.meter(meter_id)
    after = action.table.characters[character.id].sheet.meter(meter_id)
    if before and after and before.value != after.value:
        text = f"{character.name}: {after.label} {before.value} → {after.value} ({actor.name})"
        action.notice(text, "gm" if character.npc else "public")
