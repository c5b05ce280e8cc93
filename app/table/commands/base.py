"""The table's own two kinds of command, and the one way in which any command runs."""

from abc import abstractmethod

from pydantic import Field

from app.rules import Forbidden, Id, Intent, Move, Play, Refusal
from app.table import history, milestones, owed, rounds
from app.table.access import require_play, require_player
from app.table.action import Action
from app.table.archiving import require_open
from app.table.maps import settling, uncovering
from app.table.records import Encounter, Seat
from app.table.stage import Stage

__all__ = ["Command", "Deed", "Id", "enact", "run"]


class Command(Intent):
    confirm: bool | None = Field(
        None,
        description="True answers a refusal's question. With false, a GM is also asked before uncovering the map.",
    )

    @abstractmethod
    def apply(self, action: Action, actor: Seat) -> None: ...


class Deed(Play):
    """A move that every game has."""

    @abstractmethod
    def play(self, moment: Stage) -> None: ...


def run(command: Intent, action: Action, actor: Seat) -> None:
    start = action.table
    require_player(actor)
    if command.gm_only and not actor.gm:
        raise Forbidden(f"Only the GM can {command.gm_only}.")
    require_open(start, command)
    if command.held_by_pause:
        require_play(start)
    if isinstance(command, Command):
        command.apply(action, actor)
    elif isinstance(command, Move | Deed):
        enact(command, Stage(action, actor))
    if action.table is start and not action.flags:
        return
    turn_ended = history.Checkpoint(action.table, len(action.entries)) if command.ends_turn else None
    settling.settle(action, start)
    if actor.gm and isinstance(command, Command) and command.confirm is False:
        uncovering.require_still_covered(start, action.table)
    if rounds.is_disturbed(action, start.encounter):
        rounds.settle(action)
    owed.drop_lapsed(action)
    if _turn(start.encounter) != _turn(action.table.encounter) or (start.pause and not action.table.pause):
        rounds.restart_timer(action)
    milestones.log_handout(action, start)
    if command.label:
        # Not for undo and redo, which mark the entry that is already there.
        milestones.log_scene(action, start)
        about = action.answer.get("character_id") or command.about
        history.record(action, start, actor, command.label, about, turn_ended)


def enact(move: Move | Deed, stage: Stage) -> None:
    system = stage.action.table.system
    if not isinstance(move, (Deed, *system.moves)):
        raise Refusal(f"That move belongs to another game. This table plays {system.name}.")
    if move.overrule and not stage.gm:
        raise Forbidden("Only the GM can overrule the rules.")
    stage.overrule, stage.confirmed = move.overrule, move.confirm
    move.play(stage)
    stage.close(move.model_dump(mode="json", exclude={"id"}) if move.amendable or move.is_check else None)


def _turn(encounter: Encounter | None) -> object:
    return encounter and (encounter.id, encounter.round, encounter.active)
