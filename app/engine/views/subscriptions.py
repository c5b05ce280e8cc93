"""The messages with which a connection asks for more than the table's view. List them in `Feature.subscriptions`."""

from abc import ABC, abstractmethod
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
    def first_frame(self, table: Table, seat: Seat) -> bytes:
        """The whole of it."""

    @abstractmethod
    def next_frame(self, broadcast: Broadcast, seat: Seat) -> bytes | None:
        """What has changed, which may be empty. None means that the whole must be sent again."""


Subscription = OpenItem | Feed
