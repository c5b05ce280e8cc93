"""The GM's changes to the game. None of them changes what a sheet holds."""

from abc import abstractmethod
from typing import Any, Literal

from pydantic import Field

from app.engine import CommandInLanguage, GameDefinition, Limits, Seat, Table, Transaction, slow_work
from app.features.characters.model import Character
from app.features.game_editor.consequences import ask_before_harm
from app.features.game_editor.editing import sheet_to_edit
from app.features.game_editor.waiting_rolls import follow_renaming
from app.rules import Id, Missing, Prose, Refusal, _
from app.systems.custom import changes, game_file, sheet_of
from app.systems.custom.definition import Game
from app.systems.custom.rules import Rules
from app.systems.custom.sheet import CustomSheet
from app.systems.custom.translating import starting_game
from app.systems.custom.trials import check_change, try_out

# In a command, `type` is a field.
SheetClass = type[CustomSheet]

_BEFORE = Field(None, description="The id of the part that it goes before. Left out, it goes last.")


class GameCommand(CommandInLanguage):
    gm_only = _("Only the GM can change the game.")
    label = _("Change to the game")

    @abstractmethod
    def changed(self, rules: Rules, table: Table) -> Game: ...

    def apply(self, tx: Transaction, actor: Seat) -> None:
        slow_work()
        before, old = tx.table, sheet_to_edit(tx.table, self.typed_in).rules
        if (game := self.changed(old, tx.table)) != old.game:
            tx.put(GameDefinition(tx.world.new_id(), game_file.stored(game)))
            self.finish(tx, old, sheet_of(tx.table.system))
            if not self.confirm:
                ask_before_harm(before, tx.table)
            follow_renaming(tx, before)

    @abstractmethod
    def finish(self, tx: Transaction, old: Rules, sheet: SheetClass) -> None:
        """Refuse the new game if it has a mistake, and say what Undo calls the change."""


class PartCommand(GameCommand):
    """A change to a part that the game has, or has had."""

    part: Id

    def finish(self, tx: Transaction, old: Rules, sheet: SheetClass) -> None:
        check_change(old, sheet, self.part)
        parts = (*sheet.rules.game.parts(), *old.game.parts())
        tx.undo_subject = next((part.name for part in parts if part.id == self.part), "")


class AddToGame(GameCommand):
    """Any game: add a section, a field, a roll or something that rolls ask for. The answer has `part_id`."""

    type: Literal["add_to_game"]
    to: Id = Field(description="`sections`, `asks`, or for a field or a roll the id of its section.")
    values: dict[str, Any] = Field(description="The part, with the keys that it has in a game file.")
    before: Id | None = _BEFORE

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.added(rules.game, self.to, self.values, self.before)

    def finish(self, tx: Transaction, old: Rules, sheet: SheetClass) -> None:
        check_change(old, sheet, None)
        earlier = {part.id for part in old.game.parts()}
        game = sheet.rules.game
        added = next(
            part for part in (game.sections if self.to == "sections" else game.parts()) if part.id not in earlier
        )
        tx.answer["part_id"], tx.undo_subject = added.id, added.name


class EditGame(PartCommand):
    """Any game: change some keys of one part. A renamed field keeps its values, and formulas follow the new name."""

    type: Literal["edit_game"]
    part: Id = Field(description="A part's id, or `game`, `turns` or `distances`.")
    values: dict[str, Any] = Field(description="Keys as in a game file. Null puts one back to its default.")
    was: dict[str, Any] | None = Field(
        None, description="What those keys held. If given, the edit is refused when one holds something else."
    )

    def changed(self, rules: Rules, table: Table) -> Game:
        if self.was:
            changes.require_unchanged(rules.game, self.part, self.values, self.was)
        return changes.edited(rules, self.part, self.values)


class MoveInGame(PartCommand):
    """Any game: put a section, a field, a roll or an ask somewhere else."""

    type: Literal["move_in_game"]
    to: Id | None = Field(None, description="For a field or a roll: another section.")
    before: Id | None = _BEFORE

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.moved(rules.game, self.part, self.to, self.before)


class RemoveFromGame(PartCommand):
    """Any game: remove a part that nothing else uses. Sheets keep their values for it."""

    label = _("Removal from the game")
    type: Literal["remove_from_game"]

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.removed(rules, self.part)


class RestoreToGame(PartCommand):
    """Any game: bring back a removed field or roll, with the values that sheets had for it."""

    type: Literal["restore_to_game"]
    kind: Id | None = Field(None, description="If two removed fields have that id.")

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.restored(rules.game, self.part, self.kind)


class LoadGame(GameCommand):
    """Any game: replace the whole game. A field keeps its values if the new game has one with its id."""

    label = _("New game")
    type: Literal["load_game"]
    text: Prose | None = Field(None, description="The text of a game file.")
    starting_point: Id | None = Field(None, description="Or the name of a game that comes with Storytable.")

    def changed(self, rules: Rules, table: Table) -> Game:
        if (self.text is None) == (self.starting_point is None):
            raise Refusal(_("Give either a game file’s text or a starting point."))
        if self.starting_point and self.starting_point not in game_file.STARTING_POINTS:
            raise Missing(_("The starting points are: {names}.", names=", ".join(game_file.STARTING_POINTS)))
        if self.starting_point:
            game = starting_game(self.starting_point, self.typed_in)
        else:
            game = game_file.read(self.text or "")
        return changes.replaced(rules.game, game, (c.sheet for c in table.all(Character).values()))

    def finish(self, tx: Transaction, old: Rules, sheet: SheetClass) -> None:
        try_out(sheet)
        tx.undo_subject = sheet.rules.game.name


def check_import(table: Table, limits: Limits) -> None:
    if table.one(GameDefinition):
        try_out(sheet_of(table.system))
