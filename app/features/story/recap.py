"""A game night in a few lines, picked from what one viewer can read of it.

Entries are recognised by their events' keys and their cards' milestones, never by their words.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypedDict

from app.engine import Entry, Seat
from app.engine.log import VERBATIM, Audience
from app.engine.views.log import CardView, EntryView, seen
from app.features.chat.formatting import after_a_name, plain_words
from app.i18n import Text, _, join, translated

MAX_MOMENTS, _FEWEST_MOMENTS = 30, 5
MAX_QUOTES = 8
_LINE_LENGTH, _SHORTEST_QUOTE = 300, 40
# Ranks. When a night has more than fits, the highest are kept.
_FILLER, _EXPLAINED, _CRITICAL, _ALONG_THE_WAY, _SHOWN, _TURNING_POINT = range(6)


class MomentView(TypedDict):
    id: str
    at: int
    visibility: Audience
    text: str


class RecapView(TypedDict):
    people: list[str | None]
    messages: int
    rolls: int
    fights: int
    moments: list[MomentView]


class _Line(NamedTuple):
    rank: int
    place: int
    """The index of its entry."""
    text: str


def recap_view(entries: Iterable[Entry], viewer: Seat) -> RecapView:
    """`entries` are oldest first. What was said during a pause is no part of the story."""
    story = [view for entry in entries if entry.stands and not entry.in_pause and (view := seen(entry, viewer))]
    lines = [_Line(line[0], place, line[1]) for place, view in enumerate(story) if (line := _line_for(view))]
    lines += [*_quotes(story), *_unfinished_fight(story)]
    # Ordinary rolls and short remarks only fill out a night that has little else to tell.
    count = min(MAX_MOMENTS, max(_FEWEST_MOMENTS, sum(line.rank > _FILLER for line in lines)))
    kept = sorted(heapq.nlargest(count, lines), key=lambda line: line.place)
    kinds = Counter(view["kind"] for view in story)
    return {
        "people": list({view["seat"]: view["author"] for view in story if view["kind"] != "notice"}.values()),
        "messages": kinds["chat"] + kinds["whisper"],
        "rolls": kinds["roll"],
        "fights": sum(_event(view.get("headline"), "fight.ended") is not None for view in story),
        "moments": [_moment_view(story[line.place], line.text) for line in kept],
    }


def _moment_view(view: EntryView, text: str) -> MomentView:
    # A quotation has been shortened already, inside its marks.
    text = text if view["kind"] == "chat" else _shortened(text)
    return {"id": view["id"], "at": view["at"], "visibility": view["visibility"], "text": text}


def _event(text: object, key: str) -> Text | None:
    """The first event in a text, at any depth, whose key is this one or goes on from it after a dot."""
    if isinstance(text, Text):
        own_key = text.params.get("tag") if text.key == VERBATIM.key else text.key
        if f"{own_key}.".startswith(f"{key}."):
            return text
        text = list(text.params.values())
    parts = text if isinstance(text, list) else []
    return next((found for part in parts if (found := _event(part, key)) is not None), None)


def _line_for(view: EntryView) -> tuple[int, str] | None:
    """The rank and the text of an entry's line, if a notice or a roll is worth one."""
    if "headline" not in view:
        return None
    headline, cards = view["headline"], view["cards"]
    notable = [card for card in cards if card["tone"] in ("critical", "fumble") or "milestone" in card]
    deaths = [card for card in cards if card.get("milestone") == "death"]
    if view.get("shown"):
        return _SHOWN, headline
    if _event(headline, "fight.ended"):
        return _TURNING_POINT, join(" ", [headline, _outcomes(deaths), *_fighters(cards)])
    # A rest or a journey is logged as a roll if it makes anyone roll.
    if _event(headline, "time") and not view.get("character"):
        return _TURNING_POINT if deaths else _ALONG_THE_WAY, join(" ", [headline, _outcomes(deaths)])
    if died := _event(headline, "character.died"):
        return _TURNING_POINT, _("{name}: Dead.", name=died.params.get("name", ""))
    rank = _TURNING_POINT if any("milestone" in card for card in cards) else _CRITICAL
    if view["kind"] == "notice":
        return (rank, _outcomes(notable)) if notable else None
    if not cards or not (notable or cards[0]["title"]):
        return None
    outcomes = _outcomes([cards[0], *(card for card in notable if card is not cards[0])])
    if "repeat" in cards[0]:
        outcomes = _("{title}: {result}.", title=cards[0]["title"], result=join(", ", map(_result, cards)))
    remarks = join(" ", _without_rulings(headline))
    text = _(
        "{name}, {outcomes} {remarks}", name=view["character"] or view["author"], outcomes=outcomes, remarks=remarks
    )
    return rank if notable else _EXPLAINED if remarks else _FILLER, text


def _without_rulings(headline: str) -> list[str]:
    """The lines of a roll's headline, except the one that says that the GM amended it."""
    lines = headline.params["parts"] if isinstance(headline, Text) and headline.key == "join" else [headline]
    return [line for line in lines if line and not _event(line, "ruling")]


def _fighters(cards: list[CardView]) -> Iterator[str]:
    """Who fought and how they came out of it, without their hit points. A fight ends with a plain card for each."""
    states = {
        card["title"]: _state(card["verdict"]) for card in cards if card["tone"] == "plain" and not card["pieces"]
    }
    names_by_state = defaultdict(list)
    for name, state in states.items():
        names_by_state[state].append(name)
    for state in sorted(names_by_state, key=bool):
        names = join(", ", names_by_state[state])
        yield _("{names}: {state}.", names=names, state=state) if state else _("{names} fought.", names=names)


def _state(verdict: str) -> str:
    summary = _event(verdict, "fight.summary")
    state = verdict if summary is None else summary.params.get("state", "")
    return state if isinstance(state, str) else ""


def _unfinished_fight(story: Sequence[EntryView]) -> Iterator[_Line]:
    """A line for a fight that is still going on. One that has ended is told by its end."""
    for place in reversed(range(len(story))):
        headline = story[place].get("headline")
        if _event(headline, "fight.ended"):
            return
        if _event(headline, "fight.began"):
            yield _Line(_TURNING_POINT, place, _("A fight began."))
            return


def _outcomes(cards: list[CardView]) -> str:
    return join(" ", map(_outcome, cards))


def _outcome(card: CardView) -> str:
    if card["title"] and _result(card):
        return _("{title}: {result}.", title=card["title"], result=_result(card))
    said = card["verdict"] or card["title"]
    return said if said.endswith(".") else _("{result}.", result=said)


def _result(card: CardView) -> str:
    """A draw from a table has none, since its title is its result."""
    return card["verdict"] or ("" if card["total"] is None else str(card["total"]))


def _quotes(story: Sequence[EntryView]) -> Iterator[_Line]:
    """The longest things that were said aloud, which are usually the narration."""
    aloud = ((place, view) for place, view in enumerate(story) if view["kind"] == "chat")
    said = [(len(view["text"]), place) for place, view in aloud if view.get("style") != "ooc"]
    for length, place in heapq.nlargest(MAX_QUOTES, said):
        yield _Line(_ALONG_THE_WAY if length >= _SHORTEST_QUOTE else _FILLER, place, _quote(story[place]))


def _quote(view: EntryView) -> str:
    name, words = view.get("character") or view["author"], _shortened(plain_words(view))
    if view.get("style") == "emote":
        words = join(after_a_name(words), [name or "", words])
    elif view.get("style") != "narration":
        words = _("{name}: “{words}”", name=name, words=words)
    return words


def _shortened(text: str) -> str:
    """In the reader's language, since a text that has been cut can no longer be translated."""
    line = " ".join(translated(text).split())
    return line if len(line) <= _LINE_LENGTH else f"{line[:_LINE_LENGTH].rstrip()}…"
