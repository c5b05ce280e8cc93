"""Opposed rolls, on the one die that the campaign has picked for them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from app.rules import Attempt, Card, Choice, Event, Moment, Tone, _, join
from app.rules.contest import WON, Scores, chances_in_words, placing
from app.systems.percentile.checks import Check
from app.systems.percentile.conditions import hindrance
from app.systems.percentile.rolls import Character, require_able, settle_edge

OPPOSED_DIE = Choice(
    "opposed",
    _("Opposed rolls use"),
    {"d20": _("d20: the highest total"), "d100": _("d100: the lowest success")},
    "d20",
)
CRITICAL = 100_000
_NOBODY_WON = Event("percentile.opposed_nobody", "Nobody wins the opposed roll.")


class Entrant(NamedTuple):
    figure: Character
    stat: str
    check: Check
    reasons: tuple[str, ...]


def oppose(moment: Moment, attempts: Sequence[tuple[Character, Attempt]]) -> None:
    for figure, attempt in attempts:
        require_able(moment, figure, hindrance(figure.sheet.conditions, attempt.stat).cannot_act)
    entrants = first = [_entrant(moment, figure, attempt) for figure, attempt in attempts]
    # A Luck point pays for the first roll only, and not for the rolls that break a tie.
    again = [_entrant(moment, figure, attempt._replace(luck=False)) for figure, attempt in attempts]
    names = [figure.name for figure, _attempt in attempts]
    moment.foresee(lambda: chances_in_words(names, *([_scores(e.check) for e in each] for each in (first, again))))
    while len(entrants) > 1:
        leaders = _leaders(moment, entrants)
        entrants = [entrant for entrant in again if entrant.figure.id in leaders]
    moment.say(WON(name=moment.public_name(entrants[0].figure)) if entrants else _NOBODY_WON())


def _entrant(moment: Moment, figure: Character, attempt: Attempt) -> Entrant:
    edge, reasons = settle_edge(moment, figure, attempt)
    die = moment.house_rules.get(OPPOSED_DIE.id, OPPOSED_DIE.default)
    return Entrant(figure, attempt.stat, Check(figure.sheet.stat(attempt.stat), die, edge=edge), reasons)


def _leaders(moment: Moment, entrants: Sequence[Entrant]) -> list[str]:
    """Roll once for each entrant, and return the ids of the entrants who share the best score."""
    cards = [check.roll(f"{figure.name}: {stat}", stat, moment.dice) for figure, stat, check, _ in entrants]
    scores = [_score(e.check, card.tone, card.total or 0) for e, card in zip(entrants, cards, strict=True)]
    best = max((score for score in scores if score is not None), default=CRITICAL**2)
    for entrant, card, score in zip(entrants, cards, scores, strict=True):
        # The chance of a lone check is not the chance of winning.
        card = replace(card, chance=None, reasons=entrant.reasons)
        moment.tell(_placed(card, score == best, scores.count(best), entrant.check.die), entrant.figure)
    return [entrant.figure.id for entrant, score in zip(entrants, scores, strict=True) if score == best]


def _score(check: Check, tone: Tone, total: int) -> int | None:
    """A roll's score: the highest wins, and None cannot win. A critical success beats any other result."""
    if tone == "fumble" or (check.die == "d100" and tone == "failure"):
        return None
    return CRITICAL * (tone == "critical") + (total if check.die == "d20" else -total)


def _scores(check: Check) -> Scores:
    faces = ((_score(check, check.outcome(face), face + check.bonus), face) for face in range(1, check.sides + 1))
    return {score: check.chance_of(face) for score, face in faces if score is not None}


def _placed(card: Card, leads: bool, leaders: int, die: str) -> Card:
    verdict, tone = placing(leads, leaders)
    # On d20 only the totals count, so there is no number to reach.
    card = replace(card, target=card.target if die == "d100" else "")
    if card.tone in ("critical", "fumble"):
        return replace(card, verdict=join(". ", (card.verdict, verdict)))
    return replace(card, verdict=verdict, tone=tone)
