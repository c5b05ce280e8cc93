"""A night in a few lines, picked from what one viewer can read of it."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

from app.engine import Entry, Seat
from app.engine.views.log import seen
from app.engine.views.viewer import View
from app.features.rolls.commands.rulings import HEADLINES

MAX_MOMENTS, _FEWEST_MOMENTS = 30, 5
MAX_QUOTES = 8
_QUOTE_LENGTH, _SHORTEST_QUOTE = 300, 40
_FIGHT_BEGAN, _FIGHT_ENDED = "Round 1", "The fight ended"
_TIME_PASSED = re.compile(r"A journey of |A rest of |Time passes: ")
_MARKED_DEAD = re.compile(r"(.+: Dead)( \(.+\))?")
_METERS = re.compile(r"^(?:[^.,]+ -?\d+/\d+(?:, |\. |$))+")
# What is kept first when a night has more than fits.
_FILLER, _EXPLAINED, _CRITICAL, _ALONG_THE_WAY, _SHOWN, _TURNING_POINT = range(6)


class RecapView(TypedDict):
    people: list[str | None]
    messages: int
    rolls: int
    fights: int
    moments: list[View]


def recap_view(entries: Iterable[Entry], viewer: Seat) -> RecapView:
    """`entries` are oldest first. What was said during a pause is no part of the story."""
    story: list[View] = [
        dict(view) for entry in entries if entry.stands and not entry.in_pause and (view := seen(entry, viewer))
    ]
    ranked = [(rank, index, text) for index, view in enumerate(story) for rank, text in _moments(view)]
    ranked += [*_quotes(story), *_unfinished_fight(story)]
    # Ordinary rolls and short remarks only fill out a night that has little else to tell.
    count = min(MAX_MOMENTS, max(_FEWEST_MOMENTS, sum(rank > _FILLER for rank, _, _ in ranked)))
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


def _moments(view: View) -> list[tuple[int, str]]:
    """What is worth telling of an entry, if anything, with how much so."""
    notable = [card for card in view["cards"] if card["tone"] in ("critical", "fumble")]
    deaths = [card for card in notable if card["verdict"] == "Dies"]
    if view["kind"] == "notice" or (view["kind"] == "roll" and _passes_time(view)):
        return _of_a_notice(view, notable, deaths)
    if view["kind"] != "roll" or not view["cards"]:
        return []
    lead, who = view["cards"][0], view["character"] or view["author"]
    headline = " ".join(line for line in view["headline"].splitlines() if line not in HEADLINES.values())
    text = _short(f"{who}, {_outcomes([lead, *(card for card in notable if card is not lead)])} {headline}")
    rank = _TURNING_POINT if deaths else _CRITICAL if notable else _EXPLAINED if headline else _FILLER
    return [(rank, text)] if notable or lead["title"] else []


def _passes_time(roll: View) -> bool:
    """A rest or a journey is logged as a roll when it makes anyone roll."""
    return not roll["character"] and _TIME_PASSED.match(roll["headline"]) is not None


def _of_a_notice(view: View, notable: list[View], deaths: list[View]) -> list[tuple[int, str]]:
    headline = view["headline"]
    if view.get("shown"):
        return [(_SHOWN, headline)]
    if headline.startswith(_FIGHT_ENDED):
        return [(_TURNING_POINT, _short(" ".join([headline, _outcomes(deaths), *_fighters(view["cards"])])))]
    if _TIME_PASSED.match(headline):
        return [(_TURNING_POINT if deaths else _ALONG_THE_WAY, _short(f"{headline} {_outcomes(deaths)}"))]
    if dead := _MARKED_DEAD.fullmatch(headline):
        return [(_TURNING_POINT, f"{dead[1]}.")]
    milestone = deaths or any("level" in card["verdict"].lower() for card in notable)
    return [(_TURNING_POINT if milestone else _CRITICAL, _short(_outcomes(notable)))] if notable else []


def _fighters(cards: list[View]) -> Iterator[str]:
    """Who fought and how they came out of it, without their hit points. A fight's end has a last card for each."""
    states = {card["title"]: _METERS.sub("", card["verdict"]) for card in cards if _is_a_summary(card)}
    names = defaultdict(list)
    for name, state in states.items():
        names[state].append(name)
    for state in sorted(names, key=bool):
        yield f"{', '.join(names[state])}: {state}." if state else f"{', '.join(names[state])} fought."


def _is_a_summary(card: View) -> bool:
    return card["tone"] == "plain" and not card["pieces"]


def _unfinished_fight(story: Sequence[View]) -> list[tuple[int, int, str]]:
    """One that has ended is told by its end."""
    for index in reversed(range(len(story))):
        headline = story[index]["headline"] if story[index]["kind"] == "notice" else ""
        if headline.startswith(_FIGHT_ENDED):
            break
        if headline == _FIGHT_BEGAN:
            return [(_TURNING_POINT, index, "A fight began.")]
    return []


def _outcomes(cards: list[View]) -> str:
    return " ".join(f"{_outcome(card)}." for card in cards)


def _outcome(card: View) -> str:
    return f"{card['title']}: {card['verdict'] or card['total']}" if card["title"] else str(card["verdict"])


def _quotes(story: Sequence[View]) -> list[tuple[int, int, str]]:
    """The longest things said aloud, which is where the telling is."""
    said = [(len(view["text"]), index) for index, view in enumerate(story) if view["kind"] == "chat"]
    return [
        (
            _ALONG_THE_WAY if length >= _SHORTEST_QUOTE else _FILLER,
            index,
            f"{story[index]['author']}: “{_short(story[index]['text'])}”",
        )
        for length, index in heapq.nlargest(MAX_QUOTES, said)
    ]


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _QUOTE_LENGTH else f"{line[:_QUOTE_LENGTH].rstrip()}…"
