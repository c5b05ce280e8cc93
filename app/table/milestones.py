"""Entries for the moments of the story that no roll or message records."""

from app.table.action import Action
from app.table.state import Table


def log_scene(action: Action, start: Table) -> None:
    scene = action.table.shown_scene
    if scene and not start.shows(scene.id):
        action.log("scene", "public", None, scene.name)


def log_handout(action: Action, start: Table) -> None:
    old, new = start.handout, action.table.handout
    if new and not (old and old.page == new.page):
        action.log("handout", "public", None, action.table.pages[new.page].title)
