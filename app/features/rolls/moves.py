"""Playing a move under the game's rules."""

from app.engine import Seat, Transaction
from app.features.rolls.context import RulesContext
from app.i18n import _
from app.rules import Forbidden, Move, Refusal


def play_move(move: Move, tx: Transaction, actor: Seat) -> None:
    play_in(RulesContext(tx, actor), move)


def play_in(context: RulesContext, move: Move) -> None:
    table = context.tx.table
    if type(move) not in table.system.moves and type(move) not in table.features.own_commands:
        raise Refusal(_("That move belongs to another game. This table plays {game}.", game=table.system.name))
    if move.overrule and not context.gm:
        raise Forbidden(_("Only the GM can overrule the rules."))
    context.overrule, context.confirmed = move.overrule, move.confirm
    move.play(context)
    context.close(move.model_dump(mode="json", exclude={"id"}) if move.amendable or move.is_check else None)
