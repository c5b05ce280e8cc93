"""Opposed rolls: the highest total of 8 or more wins, and those tied for it roll again."""

from collections.abc import Sequence

from app.rules import Card, Scene, Tone, sums
from app.systems.fast.rolls import Hero, lose_luck, require_awake
from app.systems.fast.tasks import TARGET, d6

Entrant = tuple[Hero, str]


def oppose(scene: Scene, entrants: Sequence[Entrant]) -> None:
    for figure, _ in entrants:
        require_awake(scene, figure)
    while len(entrants) > 1:
        entrants = _leaders(scene, entrants)
    if entrants:
        scene.say(f"{entrants[0][0].name} wins the opposed roll.")
    else:
        scene.say(f"Nobody reaches {TARGET}, so nobody wins.")


def _leaders(scene: Scene, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Roll once for each, and keep those who share the winning total."""
    rolls = [sums("2d6", d6(2, scene.dice), [(stat, figure.sheet.stat(stat))]) for figure, stat in entrants]
    best = max(TARGET, *(total for _, total in rolls))
    leaders = [entrant for entrant, (_, total) in zip(entrants, rolls, strict=True) if total == best]
    leading: tuple[str, Tone] = ("Wins", "success") if len(leaders) == 1 else ("Tied, rolls again", "plain")
    for (figure, stat), (pieces, total) in zip(entrants, rolls, strict=True):
        verdict, tone = leading if total == best else ("Loses", "failure")
        scene.tell(Card(f"{figure.name}: {stat}", pieces, total, verdict, tone), figure)
        if total != best:
            lose_luck(scene, figure, stat)
    return leaders
