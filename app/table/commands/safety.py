"""The X-Card."""

from typing import Literal

from pydantic import BaseModel, Field

from app.rules import Stale
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.records import Seat


class XCard(BaseModel):
    """Pause every screen. Nothing records who sent it, and it is never limited or held."""

    # Not a `Command`: a tap has no actor, no receipt, and no stray field that could get it refused.
    id: Id
    type: Literal["x_card"]


class Resume(Command):
    """Lift the X-Card's pause."""

    gm_only = "resume play"

    type: Literal["resume"]
    pause: Id | None = Field(None, description="The `pause` in the view, so that a newer tap is not lifted.")

    def apply(self, action: Action, actor: Seat) -> None:
        if action.table.pause is None:
            raise Stale("The table is not paused.")
        if self.pause not in (None, action.table.pause):
            raise Stale("The X-Card was tapped again just now. Resume when the table is ready.")
        action.set_pause(None)
