"""What becomes of pages when a seat is removed."""

from dataclasses import replace

from app.table.action import Action
from app.table.journal.revising import revise, take_down
from app.table.records import Seat


def hand_on_pages(action: Action, seat: Seat) -> None:
    """A shared page passes to the first seat that could read it. Private ones go, since nobody may ever read them."""
    others = [other for other in action.table.seats.values() if other.id != seat.id]
    for page in action.table.pages.values():
        if seat.id in page.readers:
            revise(action, replace(page, readers=tuple(key for key in page.readers if key != seat.id)))
        elif page.owner_id == seat.id:
            if heir := next((other.id for other in others if page.readable_by(other)), None):
                revise(action, replace(page, owner_id=heir, readers=tuple(key for key in page.readers if key != heir)))
            else:
                take_down(action, page)
                action.drop(page)
