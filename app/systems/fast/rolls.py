"""Task rolls, with Luck and its drain."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from app.dice import Face
from app.rules import Attempt, Card, Figure, Moment, duration, sums
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import DIFFICULTY, MODIFIERS, TARGET, chance, d6

Hero = Figure[FastSheet]
FAILURE = "Failure, or success at a cost"


def helpless(figure: Hero) -> str | None:
    return f"{figure.name} is {figure.sheet.tags()[0].lower()}, and can do nothing." if figure.sheet.down else None


def require_awake(moment: Moment, figure: Hero) -> None:
    if reason := helpless(figure):
        moment.require(False, reason)


def task(
    moment: Moment,
    figure: Hero,
    attempt: Attempt,
    title: str = "",
    verdicts: tuple[str, str] | None = None,
    negotiable: bool = False,
) -> bool:
    """Roll and log one task. A failure is left for the GM to read, unless it has `verdicts` and is not `negotiable`."""
    aptitude = aptitude_for(moment, figure, attempt)
    bonus = (aptitude, figure.sheet.stat(aptitude))
    made, card = judged(moment, title or attempt.stat, d6(2, moment.dice), bonus, attempt.picks["difficulty"])
    if verdicts:
        is_open = negotiable and card.open and not moment.ruling
        card = replace(card, verdict=verdicts[not made] + ", or success at a cost" * is_open, open=is_open)
    moment.tell(card, figure)
    if not made or moment.ruling == "cost":
        lose_luck(moment, figure, aptitude)
    return made


def judged(
    moment: Moment, title: str, faces: Sequence[Face], bonus: tuple[str, int], difficulty: str, tries: int = 1
) -> tuple[bool, Card]:
    """`faces` are the best of `tries` pairs."""
    label, modifier = DIFFICULTY.options[difficulty], MODIFIERS[difficulty]
    pieces, total = sums("2d6", faces, [bonus, (label, modifier)])
    made = moment.ruling != "failure" if moment.ruling else total >= TARGET
    title = title if difficulty == DIFFICULTY.default else f"{title} ({label})"
    card = Card(title, pieces, total, chance=_best_of(tries, bonus[1] + modifier))
    if made:
        return made, replace(card, verdict="Success", tone="success")
    return made, replace(card, verdict=FAILURE, tone="failure", open=True)


@lru_cache(maxsize=1_024)
def _best_of(tries: int, modifier: int) -> float:
    return float(1 - (1 - chance(modifier)) ** tries)


def aptitude_for(moment: Moment, figure: Hero, attempt: Attempt) -> str:
    sheet, minimum = figure.sheet, attempt.picks.get("minimum", "none")
    bonus = sheet.stat(attempt.stat)
    moment.require(
        sheet.meets(attempt.stat, minimum),
        f"This is a restricted task: it takes {attempt.stat} +{minimum} or better, and Luck never meets that.",
    )
    if not attempt.luck:
        return attempt.stat
    moment.require(sheet.luck_returns is None, f"{figure.name}’s Luck has run out for now. It comes back by itself.")
    moment.require(sheet.offers_luck(bonus), "Luck stands in only when it is +1 or more, and higher than the aptitude.")
    return "Luck"


def lose_luck(moment: Moment, figure: Hero, aptitude: str) -> None:
    """After a failed roll."""
    if aptitude != "Luck" or figure.sheet.luck <= 0:
        return
    if moment.blind:
        moment.upon_reveal({"type": "fast_drain_luck", "character": figure.id})
        return
    pieces, minutes = sums("1d6", d6(1, moment.dice))
    figure.change(luck_returns=moment.clock + 60 * minutes)
    card = Card(f"{figure.name}’s Luck runs out", pieces, minutes, f"Luck is +0 for {duration(60 * minutes)}")
    moment.tell(card, figure, "For a while")
