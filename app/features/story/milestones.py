"""Entries for the moments of the story that no roll or message records."""

from app.engine import Seat, Table, Transaction
from app.features.journal.model import Handout, Page
from app.features.maps.model import is_scene_shown, shown_scene
from app.rules import BaseCommand


def log_what_is_shown(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    old, new = start.one(Handout), tx.table.one(Handout)
    if new and not (old and old.page == new.page):
        tx.log("handout", "public", None, tx.table.all(Page)[new.page].title)
    # Undo and Redo have no label. They mark the scene's entry that is already there.
    if command.label and (scene := shown_scene(tx.table)) and not is_scene_shown(start, scene.id):
        tx.log("scene", "public", None, scene.name)
