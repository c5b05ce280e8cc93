"""Beginning a game night by hand."""

from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Transaction
from app.i18n import _
from app.rules import Prose


class BeginNight(Command):
    """Begin a new game night in the log. One also begins by itself after six hours of silence."""

    gm_only = _("Only the GM can begin a game night.")

    type: Literal["begin_night"]
    title: Prose = Field("", description="It may be left blank.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.log("night", "public", None, tx.world.limits.name(self.title) if self.title.strip() else "")
