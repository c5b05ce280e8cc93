"""What the journal is made of."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

PICTURE = re.compile(r"picture:(\w{1,40})", re.ASCII)
"""How a page's text names one of its pictures."""


class Reader(Protocol):
    """A seat. The table's own records import this module, so it cannot import them."""

    @property
    def id(self) -> str: ...
    @property
    def gm(self) -> bool: ...
    @property
    def display(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Page:
    id: str
    position: int
    title: str
    owner_id: str
    version: str
    """New with every change, and random, since a count would tell how much was done in private."""
    text: str = ""
    public: bool = False
    gms: bool = False
    """Shared with whoever is a GM."""
    readers: tuple[str, ...] = ()
    joint: bool = False
    """Whether all who may read it may write in it."""
    binned: bool = False
    pictures: Mapping[str, str] = field(default_factory=dict)
    """Stored pictures, by the name that the text calls each. One cut from the text stays, to be pasted back."""

    def readable_by(self, seat: Reader) -> bool:
        if seat.id == self.owner_id:
            return True
        shared = self.public or (self.gms and seat.gm) or seat.id in self.readers
        return shared and not self.binned and not seat.display

    def pictures_in_text(self) -> dict[str, str]:
        named = set(PICTURE.findall(self.text))
        return {name: picture for name, picture in self.pictures.items() if name in named}


@dataclass(frozen=True, slots=True)
class Beat:
    """One scene of the GM's outline. What it links may be gone, and undo may bring it back."""

    id: str
    position: int
    title: str
    rank: int
    done: bool = False
    scene: str | None = None
    saved: str | None = None
    pages: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Handout:
    """The page that the GM has put on the players' screens."""

    id: str
    page: str
    showing: str
    """New each time that a page is shown, so that it opens again for those who closed it."""
