"""The entries that mark out the story: a new game night, and a scene that is shown."""

from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Table, Transaction
from app.features.maps.model import shown_scene
from app.rules import BaseCommand, Prose, _


class BeginNight(Command):
    """Begin a new game night in the log. One also begins by itself after six hours of silence."""

    gm_only = _("Only the GM can begin a game night.")
    type: Literal["begin_night"]
    title: Prose = Field("", description="It may be left blank.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.log("night", "public", None, tx.world.limits.name(self.title) if self.title.strip() else "")


def log_shown_scene(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    # Undo and Redo have no label. They mark the scene's entry that is already there.
    if command.label and (scene := shown_scene(tx.table)) and not scene.is_shown(start):
        tx.log("scene", "public", None, scene.name)
