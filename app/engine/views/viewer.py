"""All that a view may know about its viewer. Viewers with the same role share one projection and one rendering."""

from collections.abc import Mapping
from typing import NamedTuple

from app.engine.views.cache import NO_CACHE, ViewCache

Owners = Mapping[str | None, tuple[str, ...]]
"""By seat id, the ids of what that seat owns in a view. A seat that owns nothing can be left out."""


class ViewerRole(NamedTuple):
    gm: bool
    owns: tuple[str, ...] = ()
    """The ids of the viewer's own things in this view, such as their seat, their characters or their message."""
    display: bool = False
    """Whether the viewer is a TV or a stream."""
    cache: ViewCache = NO_CACHE
    """For the costly parts of a view."""

    @property
    def gm_or_owner(self) -> bool:
        return self.gm or bool(self.owns)
