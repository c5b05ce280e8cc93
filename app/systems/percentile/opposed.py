"""Opposed rolls, on the one die that the campaign has picked for them."""

from collections.abc import Sequence
from dataclasses import replace

from app.rules import Card, Choice, Scene
from app.systems.percentile.checks import Check
from app.systems.percentile.hindrances import hindrance
from app.systems.percentile.rolls import Hero, require_able

OPPOSED_DIE = Choice(
    "opposed",
    "Opposed rolls use",
    {"d20": "d20: the highest total", "d100": "d100: the lowest success"},
    "d20",
)


def oppose(scene: Scene, entrants: Sequence[tuple[Hero, str]]) -> None:
    die = scene.house_rules.get(OPPOSED_DIE.id, OPPOSED_DIE.default)
    for figure, stat in entrants:
        require_able(scene, figure, hindrance(figure.sheet.conditions, stat).held)
    while True:
        cards = [_contend(scene, figure, stat, die) for figure, stat in entrants]
        scores = [_score(card, die) for card in cards]
        best = max(filter(None, scores), default=None)
        leading = [best is not None and score == best for score in scores]
        for (figure, _), card, leads in zip(entrants, cards, leading, strict=True):
            scene.tell(_placed(card, leads, sum(leading), die), figure)
        entrants = [entrant for entrant, leads in zip(entrants, leading, strict=True) if leads]
        if len(entrants) < 2:
            break
    scene.say(f"{entrants[0][0].name} wins the opposed roll." if entrants else "Nobody wins the opposed roll.")


def _contend(scene: Scene, figure: Hero, stat: str, die: str) -> Card:
    deaf = hindrance(figure.sheet.conditions, stat).deaf
    roll = Check(figure.sheet.stat(stat), die, edge="disadvantage" if deaf else "none")
    card = roll.roll(f"{figure.name}: {stat}", stat, scene.dice)
    # The chance of a lone check is not the chance of winning.
    return replace(card, chance=None, reasons=("Deafened: disadvantage",) if deaf else ())


def _score(card: Card, die: str) -> tuple[bool, int] | None:
    """Higher wins, and None cannot. A critical success beats any other result."""
    if card.tone == "fumble" or (die == "d100" and card.tone == "failure"):
        return None
    return card.tone == "critical", (card.total or 0) * (1 if die == "d20" else -1)


def _placed(card: Card, leads: bool, leaders: int, die: str) -> Card:
    verdict = "Loses" if not leads else "Wins" if leaders == 1 else "Tied, rolls again"
    # On d20 only the totals count, so there is no number to reach.
    card = replace(card, target=card.target if die == "d100" else "")
    if card.tone in ("critical", "fumble"):
        return replace(card, verdict=f"{card.verdict}. {verdict}")
    return replace(card, verdict=verdict, tone="failure" if not leads else "success" if leaders == 1 else "plain")
