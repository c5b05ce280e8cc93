"""Talking and whispering."""

from app.engine import Feature
from app.features.chat import commands

FEATURE = Feature(commands=[commands])
