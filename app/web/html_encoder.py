"""Views as HTML for htmx to swap in, made by the same macros as the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.views.broadcast import Update
from app.features.sheets.shortlist import shortlist
from app.realtime import Snapshot
from app.web.layouts import LAYOUTS, grounds
from app.web.pages import Pages, fingerprint


class Slot(NamedTuple):
    """One place on the page where a part shows. The macro's name starts its element's id."""

    template: str
    macro: str
    container: str | None = None
    """The list that it is an item of. With none, the element is always on the page."""


SLOTS = {
    "campaign": [
        *(Slot("campaigns/settings.html", macro) for macro in ("campaign", "title", "call")),
        *(Slot("campaigns/settings.html", macro) for macro in ("keeping", "archived")),
    ],
    "clock": [Slot("downtime/panel.html", "clock")],
    "undo": [Slot("undo/panel.html", "undo")],
    "asks": [Slot("rolls/asks.html", "asks")],
    "tasks": [Slot("downtime/panel.html", "tasks")],
    "safety": [Slot("safety/toolkit.html", "toolkit"), Slot("safety/toolkit.html", "questions")],
    "pause": [Slot("safety/pause.html", "pause")],
    "seat": [
        Slot("seats/panel.html", "face", "faces"),
        Slot("seats/panel.html", "seat", "seats"),
        Slot("seats/panel.html", "listener", "listeners"),
        Slot("seats/returning.html", "awaited", "awaited"),
    ],
    "character": [
        Slot("characters/roster.html", "character", "roster"),
        Slot("tracker/muster.html", "pick", "picks"),
    ],
    "sheet": [Slot("sheets/sheet.html", "sheet")],
    "encounter": [Slot("tracker/panel.html", "tracker"), Slot("tracker/panel.html", "turn")],
    "showing": [Slot("maps/panel.html", "showing")],
    "scenes": [Slot("maps/scenes.html", "scenes")],
    "journal": [Slot("journal/panel.html", "journal")],
    "outline": [Slot("journal/panel.html", "outline")],
    "handout": [Slot("journal/panel.html", "handout")],
    "entry": [Slot("log/entries.html", "entry", "log")],
}


def served_with(present: Snapshot) -> str:
    view = present.view
    if view["you"]["gm"]:
        view = view | {"characters": (shortlist(view["characters"]), len(view["characters"]))}
    return fingerprint(present._replace(view=view))


@dataclass
class HtmlEncoder:
    pages: Pages
    base: str
    served: str = ""
    """The fingerprint of what a page was served with, until the socket first sends it anything."""
    held: str = ""
    """Likewise, that of the sheet which it has open."""

    def present(self, present: Snapshot) -> str:
        served, held, self.served, self.held = self.served, self.held, "", ""
        if served and served == served_with(present):
            return _swap("table", "none", "")
        has_sheet = held and present.sheet and held == fingerprint(grounds(present.sheet))
        table = self.pages.exported("table/table.html", "table")
        return _swap("table", "outerMorph", table(*present, self.base, has_sheet))

    def frame(self, updates: Sequence[Update]) -> bytes:
        return b"".join([update.rendering(self.base, self._render) for update in updates])

    def _render(self, update: Update) -> bytes:
        return "".join([self._fill(slot, update) for slot in SLOTS[update.kind]]).encode()

    def _fill(self, slot: Slot, update: Update) -> str:
        if slot.macro in LAYOUTS:
            return self._sections(slot, update)
        macro = self.pages.exported(slot.template, slot.macro)
        if slot.container is None:
            links = {"base": self.base} if slot.macro == "campaign" else {}
            return _swap(slot.macro, "outerMorph", macro(update.view, **links))
        item = f"{slot.macro}-{update.key}"
        if update.view is None:
            return _swap(item, "delete", "")
        if not (html := str.strip(macro(update.view))):
            return ""
        if not update.new:
            return _swap(item, "outerMorph", html)
        if update.before:
            return _swap(f"{slot.macro}-{update.before}", "beforebegin", html)
        return _swap(slot.container, "beforeend", html)

    def _sections(self, slot: Slot, update: Update) -> str:
        was, now = self.pages.layout(slot.macro, update.was), self.pages.layout(slot.macro, update.view)
        if now.frame is None or was.frame != now.frame:
            return _swap(slot.macro, "outerMorph", self.pages.laid_out(slot.macro, update.view))
        changed = [(key, section) for key, section in now.sections.items() if section != was.sections[key]]
        return "".join([_swap(key, "outerMorph", self.pages.section(slot.macro, section)) for key, section in changed])


def _swap(target: str, how: str, html: str) -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{how}">{str.strip(html)}</hx-partial>'
