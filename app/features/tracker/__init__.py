"""The initiative tracker: starting fights, rounds and turns, and preparing opponents."""

from app.engine import Feature
from app.features.tracker import import_checks, layout, rounds, views
from app.features.tracker.commands import fights, preparing, turns
from app.features.tracker.model import SavedEncounter, TurnRolls

FEATURE = Feature(
    records=[TurnRolls, SavedEncounter],
    commands=[fights, turns, preparing],
    check_import=import_checks.check_import,
    after_command=rounds.after_command,
    on_resume=rounds.restart_timer,
    finish_undo_step=turns.mark_turn_start,
    filters=[layout.initial],
    views=[views.ENCOUNTER],
)
