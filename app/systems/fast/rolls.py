"""Rolling tasks and opposed rolls, and using and losing Luck."""

from collections.abc import Sequence
from dataclasses import replace

from app.dice import Face
from app.rules import Attempt, Card, Event, Figure, Moment, _, duration, sums
from app.rules.choice import DIFFICULTY
from app.rules.contest import WON, Scores, chances_in_words, placing
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import MODIFIERS, TARGET, chance, d6
from app.systems.fast.terms import TERMS

Character = Figure[FastSheet]


def why_helpless(figure: Character) -> str | None:
    sheet, name = figure.sheet, figure.name
    if not sheet.down:
        return None
    if sheet.kind == "object" and sheet.dead:
        return _("{name} is ruined, and can do nothing.", name=name)
    if sheet.kind == "object":
        return _("{name} is inoperable, and can do nothing.", name=name)
    if sheet.dead:
        return _("{name} is dead, and can do nothing.", name=name)
    return _("{name} is unconscious, and can do nothing.", name=name)


def require_awake(moment: Moment, figure: Character) -> None:
    if reason := why_helpless(figure):
        moment.require(False, reason)


def roll_task(
    moment: Moment,
    figure: Character,
    attempt: Attempt,
    title: str,
    verdicts: tuple[str, str] | None = None,
    negotiable: bool = False,
) -> bool:
    """Roll and log one task, and return whether it succeeded.

    `verdicts` replace the words for success and failure. The GM may then turn a failure into a success at a cost only
    if the task is `negotiable`.
    """
    aptitude = aptitude_for(moment, figure, attempt)
    bonus = (TERMS.label(aptitude), figure.sheet.stat(aptitude))
    made, card = task_result(moment, title, d6(2, moment.dice), bonus, attempt.picks["difficulty"])
    if verdicts:
        verdict, is_open = verdicts[not made], negotiable and card.open and not moment.ruling
        verdict = _("{verdict}, or success at a cost", verdict=verdict) if is_open else verdict
        card = replace(card, verdict=verdict, open=is_open)
    moment.tell(card, figure)
    if not made or moment.ruling == "cost":
        lose_luck(moment, figure, aptitude)
    return made


def task_result(
    moment: Moment, title: str, faces: Sequence[Face], bonus: tuple[str, int], difficulty: str, tries: int = 1
) -> tuple[bool, Card]:
    """Whether a task succeeded, and its card. `faces` are the best of `tries` pairs of dice."""
    label, modifier = DIFFICULTY.options[difficulty], MODIFIERS[difficulty]
    pieces, total = sums("2d6", faces, [bonus, (label, modifier)])
    title = title if difficulty == DIFFICULTY.default else _("{title} ({terms})", title=title, terms=label)
    odds = chance(bonus[1] + modifier, tries)
    if moment.ruling != "failure" if moment.ruling else total >= TARGET:
        return True, Card(title, pieces, total, _("Success"), "success", chance=odds)
    return False, Card(title, pieces, total, _("Failure, or success at a cost"), "failure", chance=odds, open=True)


def aptitude_for(moment: Moment, figure: Character, attempt: Attempt) -> str:
    """The aptitude that an attempt rolls: its own, or Luck. Refuses an attempt that the rules do not allow."""
    sheet, minimum = figure.sheet, attempt.picks.get("minimum", "none")
    bonus = sheet.stat(attempt.stat)
    if not sheet.meets(attempt.stat, minimum):
        rule = _(
            "This is a restricted task: it takes {stat} +{minimum} or better, and Luck never meets that.",
            stat=TERMS.label(attempt.stat),
            minimum=minimum,
        )
        moment.require(False, rule)
    if not attempt.luck:
        return attempt.stat
    if sheet.luck_returns is not None:
        moment.require(False, _("{name}’s Luck has run out for now. It comes back by itself.", name=figure.name))
    if not sheet.offers_luck(bonus):
        moment.require(False, _("Luck stands in only when it is +1 or more, and higher than the aptitude."))
    return "Luck"


def lose_luck(moment: Moment, figure: Character, aptitude: str) -> None:
    """Drain a figure's Luck for 1d6 minutes, if Luck is the `aptitude` that it has just failed a roll with."""
    if aptitude != "Luck" or figure.sheet.luck <= 0:
        return
    if moment.blind:
        moment.upon_reveal({"type": "fast_drain_luck", "character": figure.id})
        return
    pieces, minutes = sums("1d6", d6(1, moment.dice))
    figure.change(luck_returns=moment.clock + 60 * minutes)
    verdict = _("Luck is +0 for {duration}", duration=duration(60 * minutes))
    moment.tell(Card(_("{name}’s Luck runs out", name=figure.name), pieces, minutes, verdict), figure, _("For a while"))


Entrant = tuple[Character, str]
_NOBODY_WON = Event("fast.opposed_nobody", "Nobody reaches {target}, so nobody wins.")


def oppose(moment: Moment, attempts: Sequence[tuple[Character, Attempt]]) -> None:
    """The highest total of 8 or more wins, and entrants who tie for it roll again."""
    for figure, _attempt in attempts:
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
    rolls = [sums("2d6", d6(2, moment.dice), [(TERMS.label(stat), each.sheet.stat(stat))]) for each, stat in entrants]
    best = max(TARGET, *(total for _pieces, total in rolls))
    leaders = [entrant for entrant, (_pieces, total) in zip(entrants, rolls, strict=True) if total == best]
    for (figure, stat), (pieces, total) in zip(entrants, rolls, strict=True):
        title = _("{name}: {text}", name=figure.name, text=TERMS.label(stat))
        moment.tell(Card(title, pieces, total, *placing(total == best, len(leaders))), figure)
        if total != best:
            lose_luck(moment, figure, stat)
    return leaders
