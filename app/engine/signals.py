"""Messages that a seat shows the others at once and that are never stored. List them in `Feature.signals`."""

from abc import ABC, abstractmethod

from pydantic import BaseModel

from app.engine.model import Seat
from app.engine.table import Table
from app.engine.views.subscriptions import Feed


class Signal(BaseModel, ABC):
    @property
    def is_slow_for_sender(self) -> bool:
        """Whether the sender's own frame is made in a thread. A later signal of the same class replaces it."""
        return False

    @abstractmethod
    def is_allowed(self, table: Table, sender: Seat) -> bool: ...

    @abstractmethod
    def frame(self, table: Table, sender: Seat, viewer: Seat, feed: Feed) -> bytes:
        """What a viewer with this feed open is sent, which may be empty.

        Viewers share frames, so use only whether the viewer is a GM and whether it is the sender.
        """
