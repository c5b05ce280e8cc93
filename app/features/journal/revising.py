"""The one way in which a page changes, and in which it leaves the players' screens."""

from dataclasses import replace

from app.engine import Transaction
from app.features.journal.access import is_shown
from app.features.journal.model import Handout, Page


def revise(tx: Transaction, page: Page) -> None:
    if page != tx.table.all(Page)[page.id]:
        tx.put(replace(page, version=tx.world.new_id()))


def take_down(tx: Transaction, page: Page) -> None:
    handout = tx.table.one(Handout)
    if handout and is_shown(tx.table, page):
        tx.drop(handout)
