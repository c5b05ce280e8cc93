"""Talking and whispering."""

from app.engine import Feature, Panel
from app.engine.views.declarations import BaseView
from app.features.chat import commands
from app.features.chat.slash_commands import TAP_PATTERN

LOG = BaseView("entry", panels=[Panel("log/entries.html", "entry", container="log")])
"""Entries are not in the table, so the engine projects them itself. This says only where they show."""

FEATURE = Feature(
    commands=[commands], views=[LOG], x_card_note=commands.x_card_note, page_values={"tap_pattern": TAP_PATTERN}
)
