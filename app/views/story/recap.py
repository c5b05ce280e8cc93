"""A night in a few lines, picked from what one viewer can read of it."""

import heapq
import re
from collections import Counter
from collections.abc import Sequence

from app.views.log import card_text
from app.views.standing import View

MAX_MOMENTS, _FEWEST_MOMENTS = 30, 5
MAX_QUOTES = 8
_QUOTE_LENGTH, _SHORTEST_QUOTE = 300, 40
_FIGHT_ENDED = "The fight ended"
_TURNING_POINT = re.compile(rf"{_FIGHT_ENDED}|A journey of |A rest of |Time passes: ")


def recap_view(views: Sequence[View]) -> View:
    """`views` are oldest first. What was said during a pause is no part of the story."""
    story = [view for view in views if not view.get("in_pause") and not _superseded(view)]
    ranked = [(rank, index, text) for index, view in enumerate(story) for rank, text in _moments(view)]
    ranked += _quotes(story)
    # Ordinary rolls and short remarks only fill out a night that has little else to tell.
    count = min(MAX_MOMENTS, max(_FEWEST_MOMENTS, sum(rank > 0 for rank, _, _ in ranked)))
    moments = sorted(heapq.nlargest(count, ranked), key=lambda moment: moment[1])
    kinds = Counter(view["kind"] for view in story)
    return {
        "people": list({view["seat"]: view["author"] for view in story if view["kind"] != "notice"}.values()),
        "messages": kinds["chat"] + kinds["whisper"],
        "rolls": kinds["roll"],
        "fights": sum(view["kind"] == "notice" and view["text"].startswith(_FIGHT_ENDED) for view in story),
        "moments": [
            {"id": story[index]["id"], "at": story[index]["at"], "visibility": story[index]["visibility"], "text": text}
            for _, index, text in moments
        ],
    }


def _superseded(view: View) -> bool:
    return bool(view.get("amended") or (view.get("revealed") and view["visibility"] != "public"))


def _moments(view: View) -> list[tuple[int, str]]:
    """What is worth telling of an entry, if anything, with how much so."""
    notable = [card for card in view["cards"] if card["tone"] in ("critical", "fumble")]
    if view["kind"] == "notice":
        if _TURNING_POINT.match(view["headline"]):
            return [(4, _short(" ".join([view["headline"], *(f"{card_text(card)}." for card in view["cards"])])))]
        return [(3, _short(" ".join(f"{_outcome(card)}." for card in notable)))] if notable else []
    if view["kind"] != "roll" or not view["cards"]:
        return []
    lead, who = view["cards"][0], view["character"] or view["author"]
    told = " ".join(f"{_outcome(card)}." for card in [lead, *(card for card in notable if card is not lead)])
    text = _short(" ".join(filter(None, [f"{who}, {told}", view["headline"]])))
    return [(2 if notable else 1 if view["headline"] else 0, text)] if notable or lead["title"] else []


def _outcome(card: View) -> str:
    return f"{card['title']}: {card['verdict'] or card['total']}" if card["title"] else str(card["verdict"])


def _quotes(story: Sequence[View]) -> list[tuple[int, int, str]]:
    """The longest things said aloud, which is where the telling is."""
    said = [(len(view["text"]), index) for index, view in enumerate(story) if view["kind"] == "chat"]
    return [
        (3 if length >= _SHORTEST_QUOTE else 0, index, f"{story[index]['author']}: “{_short(story[index]['text'])}”")
        for length, index in heapq.nlargest(MAX_QUOTES, said)
    ]


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _QUOTE_LENGTH else f"{line[:_QUOTE_LENGTH].rstrip()}…"
