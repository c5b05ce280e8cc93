"""Talking and whispering."""

from app.engine import Feature
from app.features.chat import commands
from app.features.chat.slash_commands import TAP_PATTERN

FEATURE = Feature(
    commands=[commands],
    as_tap=lambda command: commands.words_after_tap(command) if commands.is_tap(command) else None,
    page_values={"tap_pattern": TAP_PATTERN},
)
