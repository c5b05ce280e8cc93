"""The GM's changes to the game. None of them changes what a sheet holds."""

from abc import abstractmethod
from typing import Any, Literal

from pydantic import Field

from app.engine import Command, GameDefinition, Limits, Seat, Table, Transaction, slow_work
from app.features.characters.model import Character
from app.rules import Id, Missing, Prose, Refusal, _
from app.systems.custom import changes, checked_text, game_file, sheet_of
from app.systems.custom.definition import Game
from app.systems.custom.rules import Rules
from app.systems.custom.trials import try_out

_BEFORE = Field(None, description="The id of the part that it goes before. Left out, it goes last.")


class GameCommand(Command):
    gm_only = _("Only the GM can change the game.")
    label = _("Change to the game")

    @abstractmethod
    def changed(self, rules: Rules, table: Table) -> Game: ...

    def apply(self, tx: Transaction, actor: Seat) -> None:
        rules = sheet_of(tx.table.system).rules
        slow_work()
        if (game := self.changed(rules, tx.table)) != rules.game:
            tx.put(GameDefinition(tx.world.new_id(), checked_text(game)))
            if not isinstance(self, LoadGame):
                changes.require_same_meanings(rules, sheet_of(tx.table.system).rules, vars(self).get("part"))
            old, new = _names(rules.game), _names(game)
            if added := [key for key in new if key not in old]:
                tx.answer["part_id"] = added[0]
            tx.undo_subject = (old | new).get(vars(self).get("part") or next(iter(added), ""), "")


def _names(game: Game) -> dict[str, str]:
    fields = [field for _section, field in game.placed()]
    return {part.id: part.name for part in (*fields, *game.sections, *game.asks)}


class AddToGame(GameCommand):
    """Any game: add a section, a field, a roll or something that rolls ask for. The answer has `part_id`."""

    type: Literal["add_to_game"]
    to: Id = Field(description="`sections`, `asks`, or for a field or a roll the id of its section.")
    values: dict[str, Any] = Field(description="The part, with the keys that it has in a game file.")
    before: Id | None = _BEFORE

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.added(rules.game, self.to, self.values, self.before)


class EditGame(GameCommand):
    """Any game: change some keys of one part. A renamed field keeps its values, and formulas follow the new name."""

    type: Literal["edit_game"]
    part: Id = Field(description="A part's id, or `game`, `turns` or `distances`.")
    values: dict[str, Any] = Field(description="Keys as in a game file. Null puts one back to its default.")

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.edited(rules, self.part, self.values)


class MoveInGame(GameCommand):
    """Any game: put a section, a field, a roll or an ask somewhere else."""

    type: Literal["move_in_game"]
    part: Id
    to: Id | None = Field(None, description="For a field or a roll: another section.")
    before: Id | None = _BEFORE

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.moved(rules.game, self.part, self.to, self.before)


class RemoveFromGame(GameCommand):
    """Any game: remove a part that nothing else uses. Sheets keep their values for it."""

    label = _("Removal from the game")
    type: Literal["remove_from_game"]
    part: Id

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.removed(rules, self.part)


class RestoreToGame(GameCommand):
    """Any game: bring back a removed field or roll, with the values that sheets had for it."""

    type: Literal["restore_to_game"]
    part: Id

    def changed(self, rules: Rules, table: Table) -> Game:
        return changes.restored(rules.game, self.part)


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
        text = game_file.starting_point(self.starting_point) if self.starting_point else self.text or ""
        stores = (store for c in table.all(Character).values() for store in vars(c.sheet).values())
        filled = {key for store in stores if isinstance(store, dict) for key in store}
        return changes.replaced(rules.game, game_file.read(text), filled)

    def apply(self, tx: Transaction, actor: Seat) -> None:
        super().apply(tx, actor)
        tx.answer.pop("part_id", None)
        tx.undo_subject = tx.table.system.name


def check_import(table: Table, limits: Limits) -> None:
    if table.one(GameDefinition):
        try_out(sheet_of(table.system))
