"""Giving each seat and each hero a colour of its own. A colour is a number, which `static/css/base.css` paints."""

from collections.abc import Collection, Iterable
from itertools import chain
from typing import Annotated

from pydantic import Field

COLOURS = 100
PLAIN_COLOURS = 10
"""The first ones are plainly different. The rest are shades of those."""

Colour = Annotated[int, Field(ge=0, lt=COLOURS)]


def free_colour(taken: Collection[int | None], position: int, preferred: Iterable[int | None] = ()) -> int:
    """The first colour that is not taken. If all are, the record's position picks one."""
    free = (colour for colour in chain(preferred, range(COLOURS)) if colour is not None and colour not in taken)
    return next(free, position % COLOURS)
