"""Entries for the moments of the story that no roll or message records."""

from app.engine import Table, Transaction
from app.features.journal.model import Handout, Page
from app.features.maps.model import is_scene_shown, shown_scene


def log_scene(tx: Transaction, start: Table) -> None:
    scene = shown_scene(tx.table)
    if scene and not is_scene_shown(start, scene.id):
        tx.log("scene", "public", None, scene.name)


def log_handout(tx: Transaction, start: Table) -> None:
    old, new = start.one(Handout), tx.table.one(Handout)
    if new and not (old and old.page == new.page):
        tx.log("handout", "public", None, tx.table.all(Page)[new.page].title)
