"""The one way in which a page changes, and in which it leaves the players' screens."""

from dataclasses import replace

from app.table.action import Action
from app.table.journal.access import is_shown
from app.table.journal.records import Page


def revise(action: Action, page: Page) -> None:
    if page != action.table.pages[page.id]:
        action.put(replace(page, version=action.world.new_id()))


def take_down(action: Action, page: Page) -> None:
    if action.table.handout and is_shown(action.table, page):
        action.drop(action.table.handout)
