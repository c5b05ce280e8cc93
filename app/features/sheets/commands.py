"""Changing what is on a sheet."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, CommandInLanguage, Seat, Transaction, require_unpaused
from app.features.characters.commands import listed_name
from app.features.characters.faces import renamed
from app.features.characters.model import Character, playable
from app.features.rolls.context import RulesContext
from app.features.rolls.log_builder import sheet_changes
from app.features.sheets.model import Note
from app.rules import Event, Id, Missing, Prose, Refusal, Stale, StatName, _, join, read_name, title_of

FIELD_SET = Event("sheet.field_set", "{seat} set {name}’s {field} to {value}.")
FIELD_RESET = Event("sheet.field_reset", "{seat} set {name}’s {field} to its default.")
CHANGED_BY = Event("sheet.changed_by", "{change} ({seat})")


class SetNote(Command):
    """The GMs' private note on a character. It is outside undo."""

    gm_only = _("Only the GM can keep private notes on a character.")
    type: Literal["set_note"]
    character: Id
    value: Prose = Field(title=_("A note"))
    was: Prose | None = Field(None, description="If given, it is refused when the note says something else.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        key = Note.key(playable(tx.table, actor, self.character).id)
        note = tx.table.all(Note).get(key) or Note(key, tx.id_and_position()[1], "")
        if self.was not in (None, note.text) and self.value != note.text:
            raise Stale(_("Someone else changed this while you were editing it."))
        tx.put(replace(note, text=self.value))


Value = bool | int | Prose | None


class EditCharacter(Command):
    """Set one field: `name`, a meter such as `hp`, a field of the sheet, one `key` of a list, or a `part` of that."""

    label = _("Edit")
    type: Literal["edit_character"]
    character: Id
    field: Id
    key: StatName | None = None
    part: Id | None = None
    value: Value = Field(title=_("A field of a sheet"), description="Null takes a key off its list.")
    was: Value = Field(None, description="If given, the edit is refused when the field holds something else.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        if character.sheet.meter(self.field):
            require_unpaused(tx.table)
        if self.field != "name" and isinstance(self.value, str):
            tx.world.limits.note(self.value)
        edited = self._with(character, self.value)
        if edited != character and "was" in self.model_fields_set and not self._unchanged(character):
            raise Stale(_("Someone else changed this while you were editing it."))
        tx.put(edited)
        if self.field in character.sheet.announced and edited != character and not actor.gm and not character.npc:
            event, title = FIELD_RESET if self.value is None else FIELD_SET, title_of(type(edited.sheet), self.field)
            value = str(getattr(edited.sheet, self.field))
            tx.notice(event(seat=actor.name, name=character.name, field=title, value=value))
        # A new maximum moves its meter too. That is logged only for the wounded, or making a hero would fill the log.
        wounded = any(meter.value < meter.maximum for meter in character.sheet.meters())
        if wounded or edited.sheet.meter(self.field) or edited.sheet.tags() != character.sheet.tags():
            _log_changes(tx, actor, character)

    def _with(self, character: Character, value: Value) -> Character:
        if self.field == "name":
            name = read_name(value)
            return replace(renamed(character, name), numbered=character.numbered and name == character.name)
        return replace(character, sheet=character.sheet.edited(self.field, self.key, value, self.part))

    def _unchanged(self, character: Character) -> bool:
        """Whether the field still holds `was`. Writing it back is the test, so that "3" and 3 count as the same."""
        # The page shows a ready character's story in its reader's language.
        now = getattr(character.sheet, self.field) if self.field in character.sheet.story else self.was
        if self.was != now and self.was in character.sheet.game_terms.translations(str(now)):
            return True
        try:
            return self._with(character, self.was) == character
        except Refusal:
            return False


class StepStat(Command):
    """Raise or lower one number on a list of the sheet, from whatever it is now."""

    label = _("Edit")
    type: Literal["step_stat"]
    character: Id
    field: Id
    key: StatName = Field(title=_("A name"))
    by: int = Field(title=_("Amount"), ge=-1_000_000, le=1_000_000)
    lowest: int | None = Field(None, description="A step down stops here.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        numbers = vars(character.sheet).get(self.field)
        now = numbers.get(self.key) if isinstance(numbers, dict) else None
        if type(now) is not int:
            raise Missing(_("The sheet has no number called {name}.", name=character.sheet.game_terms.label(self.key)))
        value = now + self.by if self.lowest is None else max(now + self.by, min(now, self.lowest))
        edit = EditCharacter(
            id=self.id, type="edit_character", character=self.character, field=self.field, key=self.key, value=value
        )
        edit.apply(tx, actor)


class AddToSheet(CommandInLanguage):
    """Put a skill, a weapon or the like on one of the sheet's lists, as the game starts it."""

    label = _("Edit")
    type: Literal["add_to_sheet"]
    character: Id
    field: Id
    key: StatName = Field(title=_("A name"))

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character)
        key = listed_name(tx.table, self.field, self.key, character.sheet, self.typed_in)
        tx.put(replace(character, sheet=character.sheet.extended(self.field, key)))


class AdjustMeter(Command):
    """Move hit points, or another meter, up or down as far as the rules allow. Armour does not count."""

    held_by_pause = True
    label = _("Damage or healing")
    type: Literal["adjust_meter"]
    character: Id | None = None
    characters: list[Id] = Field([], max_length=200, description="For several at once.")
    meter: Id
    by: int = Field(title=_("Amount"), ge=-1_000_000, le=1_000_000)
    correction: bool = Field(False, description="The loss is no hit, so no save or death roll follows from it.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        keys = dict.fromkeys(filter(None, [self.character, *self.characters]))
        if not keys:
            raise Refusal(_("Pick whose points change."))
        for character in (playable(tx.table, actor, key) for key in keys):
            meter = character.sheet.meter(self.meter)
            if meter is None:
                raise _no_such_meter(tx, actor, character, self.meter)
            sheet = character.sheet.revived() if self.by > 0 else character.sheet
            if sheet != character.sheet and not self.confirm:
                raise Refusal(_revival_question(character), "confirm")
            tx.put(changed := replace(character, sheet=sheet.with_meter(meter, meter.value + self.by).checked()))
            _log_changes(tx, actor, character)
            if self.by < 0 and not self.correction:
                context = RulesContext(tx)
                tx.table.system.referee.after_damage(context, context.figure(changed), sheet, meter.id, -self.by)
                context.close()


def _no_such_meter(tx: Transaction, actor: Seat, character: Character, meter_id: str) -> Missing:
    """Names the meter if another of the actor's characters has it. Otherwise the id is wrong."""
    others = (other.sheet.meter(meter_id) for other in tx.table.all(Character).values() if other.playable_by(actor))
    if meter := next(filter(None, others), None):
        return Missing(_("{name} has no {meter}, so nobody’s points changed.", name=character.name, meter=meter.label))
    return Missing(_("The meters of this sheet are: {ids}.", ids=", ".join(m.id for m in character.sheet.meters())))


def _revival_question(character: Character) -> str:
    if character.sheet.is_dead:
        return _("{name} is dead. Healing takes that back.", name=character.name)
    return _("{name}: {state}. Healing takes that back.", name=character.name, state=join(", ", character.sheet.tags()))


def _log_changes(tx: Transaction, actor: Seat, before: Character) -> None:
    for line in sheet_changes(before, tx.table.all(Character)[before.id]):
        tx.notice(CHANGED_BY(change=line, seat=actor.name), "gm" if before.npc else "public")
