"""Running a move under the game's rules."""

from abc import abstractmethod

from app.features.rolls.context import RulesContext
from app.rules import Forbidden, Move, Play, Refusal


class TableMove(Play):
    """A move that every game has."""

    @abstractmethod
    def play(self, moment: RulesContext) -> None: ...


def enact(move: Move | TableMove, context: RulesContext) -> None:
    system = context.tx.table.system
    if not isinstance(move, (TableMove, *system.moves)):
        raise Refusal(f"That move belongs to another game. This table plays {system.name}.")
    if move.overrule and not context.gm:
        raise Forbidden("Only the GM can overrule the rules.")
    context.overrule, context.confirmed = move.overrule, move.confirm
    move.play(context)
    context.close(move.model_dump(mode="json", exclude={"id"}) if move.amendable or move.is_check else None)
