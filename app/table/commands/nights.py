"""Beginning a game night by hand."""

from typing import Literal

from pydantic import Field

from app.rules import Prose
from app.table.action import Action
from app.table.commands.base import Command
from app.table.records import Seat


class BeginNight(Command):
    """Begin a new game night in the log. One also begins by itself after six hours of silence."""

    gm_only = "begin a game night"

    type: Literal["begin_night"]
    title: Prose = Field("", description="It may be left blank.")

    def apply(self, action: Action, actor: Seat) -> None:
        action.log("night", "public", None, action.world.limits.name(self.title) if self.title.strip() else "")
