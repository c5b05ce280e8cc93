"""Undo and Redo. The history that they work on is the engine's."""

from app.engine import Feature, Seat
from app.features.undo import commands, views

FEATURE = Feature(commands=[commands], on_delete={Seat: commands.drop_old_steps}, views=[views.UNDO])
