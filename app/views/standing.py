"""All that a view may know about its viewer. Viewers of equal standing share one rendering."""

from typing import Any, NamedTuple

View = dict[str, Any]


class Standing(NamedTuple):
    gm: bool
    own: tuple[str, ...] = ()
    """The ids, among those that the view is about, that are the viewer's: their seat, characters or message."""

    @property
    def insider(self) -> bool:
        return self.gm or bool(self.own)
