"""Undo and Redo. The history that they work on is the engine's."""

from app.engine import Feature
from app.features.undo import commands

FEATURE = Feature(commands=[commands])
