"""Log entries from exports of version 1, which hold English where later ones hold events.

The sentences that a recap needs are tagged here, just as migration 0014 tags them in a database.
"""

import re
from dataclasses import replace

from app.engine.log import VERBATIM, Entry, StoredCard
from app.i18n import dump, join

_TIME_PASSED = ("A journey of ", "A rest of ", "Time passes: ")
_RULINGS = ("Amended by the GM.", "A success at a cost, by the GM’s call.", "Overruled by the GM.")
_MARKED_DEAD = re.compile(r"(.+): Dead( \(.+\))?")
_METERS = re.compile(r"^(?:[^.,]+ -?\d+/\d+(?:, |\. |$))+")
# Longer sentences were not written by the server, and would make the patterns above slow.
_LONGEST = 1_000


def tagged(entry: Entry) -> Entry:
    """The entry with events for the sentences that a recap needs. Its cards are tagged in place."""
    if entry.kind not in ("notice", "roll"):
        return entry
    is_notice = entry.kind == "notice"
    ends_fight = is_notice and entry.text.startswith("The fight ended")
    for card in (card for logged in entry.cards for card in (logged["card"], logged["cover"]) if card):
        _tag_card(card, is_notice, ends_fight)
    text, (first, newline, rest) = entry.text, entry.text.partition("\n")
    if ends_fight:
        event = VERBATIM(text=text, tag="fight.ended")
    elif is_notice and text == "Round 1":
        event = VERBATIM(text=text, tag="fight.began")
    elif text.startswith(_TIME_PASSED) and (is_notice or not entry.character):
        event = VERBATIM(text=text, tag="time")
    elif is_notice and (dead := len(text) <= _LONGEST and _MARKED_DEAD.fullmatch(text)):
        event = VERBATIM(text=text, tag="character.died", name=dead[1])
    elif first in _RULINGS:
        event = join(newline, [VERBATIM(text=first, tag="ruling"), rest])
    else:
        return entry
    return replace(entry, text="", event=dump(event))


def _tag_card(card: StoredCard, is_notice: bool, ends_fight: bool) -> None:
    verdict = card["verdict"]
    if not isinstance(verdict, str) or len(verdict) > _LONGEST:
        return
    if verdict == "Dies":
        card["milestone"] = "death"
    elif is_notice and card["tone"] == "critical" and verdict.startswith("Level "):
        card["milestone"] = "level"
    elif ends_fight and _METERS.match(verdict):
        card["verdict"] = dump(VERBATIM(text=verdict, tag="fight.summary", state=_METERS.sub("", verdict)))
