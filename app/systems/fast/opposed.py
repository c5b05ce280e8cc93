"""Opposed rolls: the highest total of 8 or more wins, and those tied for it roll again."""

from collections.abc import Sequence

from app.rules import Attempt, Card, Moment, Tone, sums
from app.rules.contest import Scores, foreseen
from app.systems.fast.rolls import Hero, aptitude_for, lose_luck, require_awake
from app.systems.fast.tasks import TARGET, d6

Entrant = tuple[Hero, str]


def oppose(moment: Moment, attempts: Sequence[tuple[Hero, Attempt]]) -> None:
    for figure, _ in attempts:
        require_awake(moment, figure)
    entrants = [(figure, aptitude_for(moment, figure, attempt)) for figure, attempt in attempts]
    scores = [_scores(figure.sheet.stat(stat)) for figure, stat in entrants]
    moment.foresee(lambda: foreseen([figure.name for figure, _ in attempts], scores, scores))
    while len(entrants) > 1:
        entrants = _leaders(moment, entrants)
    if entrants:
        moment.say(f"{moment.public_name(entrants[0][0])} wins the opposed roll.")
    else:
        moment.say(f"Nobody reaches {TARGET}, so nobody wins.")


def _scores(bonus: int) -> Scores:
    return {roll + bonus: (6 - abs(roll - 7)) / 36 for roll in range(2, 13) if roll + bonus >= TARGET}


def _leaders(moment: Moment, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Roll once for each, and keep those who share the winning total."""
    rolls = [sums("2d6", d6(2, moment.dice), [(stat, figure.sheet.stat(stat))]) for figure, stat in entrants]
    best = max(TARGET, *(total for _, total in rolls))
    leaders = [entrant for entrant, (_, total) in zip(entrants, rolls, strict=True) if total == best]
    leading: tuple[str, Tone] = ("Wins", "success") if len(leaders) == 1 else ("Tied, rolls again", "plain")
    for (figure, stat), (pieces, total) in zip(entrants, rolls, strict=True):
        verdict, tone = leading if total == best else ("Loses", "failure")
        moment.tell(Card(f"{figure.name}: {stat}", pieces, total, verdict, tone), figure)
        if total != best:
            lose_luck(moment, figure, stat)
    return leaders
