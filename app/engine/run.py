"""The table's own two kinds of command, and the one way in which any command runs."""

from app.engine.access import require_open, require_play, require_player
from app.engine.commands import Command
from app.engine.model import Seat
from app.engine.transaction import Transaction
from app.engine.undo import history
from app.features.encounters.model import Encounter
from app.features.maps import after_action
from app.features.rolls import owed
from app.features.rolls.context import RulesContext
from app.features.rolls.moves import enact
from app.features.story import milestones
from app.features.tracker import rounds
from app.rules import BaseCommand, Forbidden, Move


def run(command: BaseCommand, tx: Transaction, actor: Seat) -> None:
    start = tx.table
    require_player(actor)
    if command.gm_only and not actor.gm:
        raise Forbidden(command.gm_only)
    require_open(start, command)
    if command.held_by_pause:
        require_play(start)
    if isinstance(command, Command):
        command.apply(tx, actor)
    elif isinstance(command, Move):
        enact(command, RulesContext(tx, actor))
    if tx.table is start and not tx.flags:
        return
    turn_ended = history.Checkpoint(tx.table, len(tx.entries)) if command.ends_turn else None
    after_action.settle(tx, start)
    if actor.gm and isinstance(command, Command) and command.confirm is False:
        after_action.require_still_covered(start, tx.table)
    if rounds.is_disturbed(tx, start.one(Encounter)):
        rounds.settle(tx)
    owed.drop_lapsed(tx)
    if _turn(start.one(Encounter)) != _turn(tx.table.one(Encounter)) or (start.pause and not tx.table.pause):
        rounds.restart_timer(tx)
    milestones.log_handout(tx, start)
    if command.label:
        # Not for undo and redo, which mark the entry that is already there.
        milestones.log_scene(tx, start)
        about = tx.answer.get("character_id") or command.about
        history.record(tx, start, actor, command.label, about, turn_ended)


def _turn(encounter: Encounter | None) -> object:
    return encounter and (encounter.id, encounter.round, encounter.active)
