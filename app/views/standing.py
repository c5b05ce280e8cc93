"""All that a view may know about its viewer. Viewers of equal standing share one rendering."""

from typing import Any, NamedTuple

View = dict[str, Any]


class Standing(NamedTuple):
    gm: bool
    mine: bool
    """Whether the thing viewed is the viewer's own: their seat, character, turn or message."""

    @property
    def insider(self) -> bool:
        return self.gm or self.mine
