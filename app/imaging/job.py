"""What the child process is asked to do with a file. It is passed as JSON, in the only argument."""

import json
from typing import NamedTuple, Self

from app.imaging.opening import Largest
from app.imaging.pages import Page


class Job(NamedTuple):
    largest: Largest
    page: Page = 1
    side: int | None = None
    """Shrink the picture towards this many pixels a side. With None, make a scene's plan and tiles."""
    find_grid: bool = False

    def as_argument(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_argument(cls, argument: str) -> Self:
        largest, *rest = json.loads(argument)
        return cls(Largest(*largest), *rest)
