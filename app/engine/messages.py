"""The socket messages that are not commands. List them in `Feature.subscriptions` and `Feature.signals`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import ClassVar

from pydantic import BaseModel

from app.engine.model import Seat
from app.engine.table import Table
from app.engine.views.broadcast import Broadcast, Update
from app.engine.views.table import view_for


class OpenItem(BaseModel, ABC, frozen=True):
    """Follow one record of a `DetailView`, in place of the one that was open."""

    view: ClassVar[str]

    @property
    @abstractmethod
    def key(self) -> str | None:
        """The record's id, or None to follow none."""

    def update(self, table: Table, seat: Seat) -> Update:
        return Update(self.view, self.key or "", view_for(table, seat, self.view, self.key or ""), new=False)


class Feed(BaseModel, ABC, frozen=True):
    """Follow something that has frames of its own, the same for a page and a program. One of each class is open."""

    @abstractmethod
    def audience(self, table: Table, seat: Seat) -> Hashable:
        """The same for all the seats to whom this feed shows the same things."""

    @abstractmethod
    def first_frame(self, table: Table, seat: Seat) -> bytes:
        """The whole of it."""

    @abstractmethod
    def next_frame(self, broadcast: Broadcast, seat: Seat) -> bytes | None:
        """What has changed, which may be empty. None means that the whole must be sent again."""


Subscription = OpenItem | Feed


class Signal(BaseModel, ABC):
    """Something that a seat shows the others at once, and that is never stored, such as a ping on the map."""

    @property
    def is_slow_for_sender(self) -> bool:
        """Whether the sender's own frame is made in a thread. A later signal of the same class replaces it."""
        return False

    @abstractmethod
    def is_allowed(self, table: Table, sender: Seat) -> bool: ...

    @abstractmethod
    def frame(self, table: Table, sender: Seat, viewer: Seat, feed: Feed) -> bytes:
        """What a viewer with this feed open is sent, which may be empty.

        Viewers share frames, so use only the feed's `audience`, and whether the viewer is a GM or the sender.
        """
