"""What becomes of pages when a seat is removed."""

from dataclasses import replace

from app.engine import Seat, Transaction
from app.features.journal.model import Page
from app.features.journal.revising import revise, take_down


def hand_on_pages(tx: Transaction, seat: Seat) -> None:
    """A shared page passes to the first seat that could read it. Private ones go, since nobody may ever read them."""
    others = [other for other in tx.table.seats.values() if other.id != seat.id]
    for page in tx.table.all(Page).values():
        if seat.id in page.readers:
            revise(tx, replace(page, readers=tuple(key for key in page.readers if key != seat.id)))
        elif page.owner_id == seat.id:
            if heir := next((other.id for other in others if page.readable_by(other)), None):
                revise(tx, replace(page, owner_id=heir, readers=tuple(key for key in page.readers if key != heir)))
            else:
                take_down(tx, page)
                tx.drop(page)
