"""Where a view shows on the table page. The page and the pushes are both rendered from these declarations."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

Region = Literal[
    "title",
    "header",
    "strip",
    "alerts",
    "overlay",
    "dice",
    "fight",
    "map",
    "scenes",
    "desk",
    "journal",
    "loot",
    "sound",
    "people",
    "roster",
    "sheets",
]
"""The places in templates/table/table.html. `strip` and `alerts` stay in view above the story, `overlay` covers the
play area, `dice` is above the dice tray, `roster` is above the list of characters, and each of the others is on the
tab of that name."""

Exported = Callable[[str, str], Any]
"""Looks up a macro or a top-level variable of a template, given the names of both."""
Section = tuple[Any, ...]
"""The name of a macro in the panel's template, and its arguments."""


class Layout(NamedTuple):
    """A large panel cut into sections, so that a push carries only the sections that changed."""

    frame: object
    """What the panel's own macro needs to arrange the sections. If it changes, the whole panel is sent."""
    sections: dict[str, Section]
    """By element id."""
    cached: tuple[str, ...] = ()
    """The macros to call through the templates' `cached`: those that often get the same arguments again."""
    cache_key: object = None
    """All that the HTML depends on. A page that reconnects with its fingerprint is not sent the panel again."""
    smaller: Callable[[Section, Section], dict[str, Section] | None] = lambda was, now: None
    """Takes a section before and after a change. It can return smaller sections to send in its place."""


@dataclass(frozen=True)
class Panel:
    """A macro that renders a view as one element, whose id is the macro's name: `<div id="asks">`.

    For a list view, the macro renders one item, and the id ends with the item's: `<li id="seat-ID">`.
    A macro with a second parameter called `base` also gets the address that links to this server start with.
    """

    template: str
    macro: str
    _: KW_ONLY
    region: Region | None = None
    order: int = 100
    """Within the region, lowest first."""
    container: str | None = None
    """For a list view, instead of a region: the id of an element that a template fills with `region(id)`."""
    layout: Callable[[Any, Exported], Layout] | None = None
    """With a layout, the macro gets the frame and the rendered sections, and not the view."""
    ignores: tuple[str, ...] = ()
    """For a list view: keys that the macro does not show. A change to those alone does not render the item again."""

    def __post_init__(self) -> None:
        if (self.region is None) == (self.container is None):
            raise ValueError(f"The panel {self.macro} needs either a region or a container.")

    @property
    def list_id(self) -> str:
        """The id of the element that holds a list view's items. In a region, the page makes it."""
        return self.container or f"{self.macro}-list"
