"""Opposed rolls: the highest total of 8 or more wins, and those tied for it roll again."""

from collections.abc import Sequence

from app.rules import Attempt, Card, Event, Moment, sums
from app.rules.contest import WON, Scores, chances_in_words, placing
from app.systems.fast.rolls import Character, aptitude_for, lose_luck, require_awake
from app.systems.fast.tasks import TARGET, d6

Entrant = tuple[Character, str]
_NOBODY_WON = Event("fast.opposed_nobody", "Nobody reaches {target}, so nobody wins.")


def oppose(moment: Moment, attempts: Sequence[tuple[Character, Attempt]]) -> None:
    for figure, _ in attempts:
        require_awake(moment, figure)
    entrants = [(figure, aptitude_for(moment, figure, attempt)) for figure, attempt in attempts]
    scores = [_scores(figure.sheet.stat(stat)) for figure, stat in entrants]
    moment.foresee(lambda: chances_in_words([figure.name for figure, _ in attempts], scores, scores))
    while len(entrants) > 1:
        entrants = _leaders(moment, entrants)
    moment.say(WON(name=moment.public_name(entrants[0][0])) if entrants else _NOBODY_WON(target=TARGET))


def _scores(bonus: int) -> Scores:
    return {roll + bonus: (6 - abs(roll - 7)) / 36 for roll in range(2, 13) if roll + bonus >= TARGET}


def _leaders(moment: Moment, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Roll once for each entrant, and return the entrants who share the winning total."""
    rolls = [sums("2d6", d6(2, moment.dice), [(stat, figure.sheet.stat(stat))]) for figure, stat in entrants]
    best = max(TARGET, *(total for _, total in rolls))
    leaders = [entrant for entrant, (_, total) in zip(entrants, rolls, strict=True) if total == best]
    for (figure, stat), (pieces, total) in zip(entrants, rolls, strict=True):
        moment.tell(Card(f"{figure.name}: {stat}", pieces, total, *placing(total == best, len(leaders))), figure)
        if total != best:
            lose_luck(moment, figure, stat)
    return leaders
