"""What the safety tools store."""

from dataclasses import dataclass
from typing import Literal

Colour = Literal["green", "yellow", "red"]
Remark = tuple[str, str]
"""An anonymous line, veil, star or wish: its kind and its text."""


@dataclass(frozen=True, slots=True)
class CheckIn:
    id: str
    closes: int
    colour: Colour | None = None
    """The most cautious so far."""


@dataclass(frozen=True, slots=True)
class Safety:
    """All in one row, with every list sorted, so that not even the database keeps an order of arrival."""

    id: str
    boundaries: tuple[Remark, ...] = ()
    held: tuple[Remark, ...] = ()
    batch_due: int | None = None
    check_in: CheckIn | None = None
    stars: tuple[Remark, ...] | None = None
