"""What the journal is made of."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Page:
    id: str
    position: int
    title: str


@dataclass(frozen=True, slots=True)
class Beat:
    """One scene of the GM's outline."""

    id: str
    position: int
    title: str


@dataclass(frozen=True, slots=True)
class Handout:
    """The page that the GM has put on the players' screens."""

    id: str
    page: str
