"""An entry's lines in the index, made from its views, so that nothing is found by what its finder may not read."""

from collections import Counter

from app.engine import Entry
from app.engine.views.log import entry_view
from app.engine.views.viewer import ViewerRole
from app.features.story.dice import throws
from app.features.story.readers import EVERYONE, GMS, IndexLine, own_reader
from app.features.story.words import searchable

_Reading = tuple[str, list[str]] | None


def index_lines(entry: Entry) -> dict[str, IndexLine]:
    """By reader. A narrower reader has a line only if it sees more than the wider one."""
    public = _reading(entry, ViewerRole(gm=False))
    steps: list[tuple[str, _Reading, _Reading]] = [(EVERYONE, public, None)]
    if entry.audience != "public" or any(told["secret"] for told in entry.cards):
        behind_screen = _reading(entry, ViewerRole(gm=True))
        steps.append((GMS, behind_screen, public))
        for gm, wider in ((False, public), (True, behind_screen)):
            own = _reading(entry, ViewerRole(gm, (entry.id,)))
            steps += [(own_reader(seat, gm), own, wider) for seat in (entry.author_id, *entry.recipient_ids) if seat]
    return {reader: _line(reading, wider) for reader, reading, wider in steps if reading and reading != wider}


def _reading(entry: Entry, role: ViewerRole) -> _Reading:
    view = entry_view(entry, role)
    return (searchable(view), throws(view) if entry.stands else []) if view else None


def _line(reading: tuple[str, list[str]], wider: _Reading) -> IndexLine:
    words, dice = reading
    return IndexLine(words, " ".join((Counter(dice) - Counter(wider[1])).elements() if wider and wider[1] else dice))
