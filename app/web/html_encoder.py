"""The frames of the page's socket: HTML for htmx to swap in."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.views.broadcast import Update
from app.realtime import Snapshot
from app.web.pages import Pages
from app.web.panels import swap


@dataclass
class HtmlEncoder:
    pages: Pages
    base: str
    """The address that links to this server start with."""
    served: str = ""
    """The fingerprint of the snapshot that the page was served with. It counts for the first frame only."""
    held: str = ""
    """Likewise, the fingerprint of the sheet that the page has open."""

    def snapshot(self, snapshot: Snapshot) -> str:
        served, held, self.served, self.held = self.served, self.held, "", ""
        if served and served == self.pages.panels.fingerprint(snapshot):
            return swap("table", "none")
        return swap("table", "outerMorph", self.pages.panels.table(snapshot, self.base, held))

    def frame(self, updates: Sequence[Update]) -> bytes:
        return b"".join([update.rendering(self.base, self._render) for update in updates])

    def _render(self, update: Update) -> bytes:
        return self.pages.panels.push(update, self.base).encode()
