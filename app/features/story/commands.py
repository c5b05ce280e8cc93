"""The entries that mark out the story: a new game night, and a scene that is shown."""

from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Table, Transaction
from app.features.maps.model import ShownScene, Whereabouts, shown_scenes
from app.rules import BaseCommand, Prose, _


class BeginNight(Command):
    """Begin a new game night in the log. One also begins by itself after six hours of silence."""

    gm_only = _("Only the GM can begin a game night.")
    type: Literal["begin_night"]
    title: Prose = Field("", description="It may be left blank.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.log("night", "public", None, tx.world.limits.name(self.title) if self.title.strip() else "")


def log_shown_scene(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    """Name each scene that has just come on some screens, to those who have it."""
    table = tx.table
    unchanged = table.all(ShownScene) is start.all(ShownScene) and table.all(Whereabouts) is start.all(Whereabouts)
    # Undo and Redo have no label. They mark the scene's entry that is already there.
    if unchanged or not command.label:
        return
    for scene in shown_scenes(table):
        arrivals = [seat.id for seat in scene.players(table) if not scene.is_shown_to(start, seat)]
        if arrivals or not scene.is_shown(start):
            tx.log_for(None if len(arrivals) == len(table.players) else arrivals, "scene", None, scene.name)
