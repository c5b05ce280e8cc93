"""What a seat shows the others without storing it."""

from typing import Literal

from pydantic import BaseModel

from app.rules import Id
from app.table.records import Seat
from app.table.state import Table


class Signal(BaseModel):
    def is_allowed(self, table: Table, sender: Seat) -> bool:
        return not (sender.display or table.pause)


class Beacon(Signal):
    """A ping: look here."""

    type: Literal["beacon"]
    scene: Id
    x: float
    y: float


SIGNALS: tuple[type[Signal], ...] = (Beacon,)
