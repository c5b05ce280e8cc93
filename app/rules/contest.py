"""Opposed rolls, in which the best score wins and entrants who tie for it roll again: their odds and wording."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from math import prod

from app.i18n import Event, _
from app.rules.card import Tone

Scores = Mapping[int, float]
"""The chance of each score that can win. What is missing from 1 is the chance of a roll that cannot."""
# The work triples with each entrant.
MAX_ENTRANTS = 4

WON = Event("opposed.won", "{name} wins the opposed roll.")


def placing(leads: bool, leaders: int) -> tuple[str, Tone]:
    """The verdict and tone of an entrant's card, when `leaders` entrants share the best score."""
    if not leads:
        return _("Loses"), "failure"
    return (_("Wins"), "success") if leaders == 1 else (_("Tied, rolls again"), "plain")


def winning_chances(first: Sequence[Scores], again: Sequence[Scores]) -> list[float]:
    """Each entrant's chance, from their scores on the first roll and on any later one."""

    def leads(scores: Sequence[Scores], field: tuple[int, ...], leaders: tuple[int, ...]) -> float:
        """The chance that, of the entrants in `field`, exactly the `leaders` share the top score."""
        return sum(
            prod(scores[each].get(top, 0) if each in leaders else _below(scores[each], top) for each in field)
            for top in scores[leaders[0]]
        )

    def wins(scores: Sequence[Scores], field: tuple[int, ...], who: int, largest_tie: int) -> float:
        ties = (tie for size in range(1, largest_tie + 1) for tie in combinations(field, size) if who in tie)
        return sum(leads(scores, field, tie) * wins_again(tie, who) for tie in ties)

    @cache
    def wins_again(field: tuple[int, ...], who: int) -> float:
        # A tie among the whole field starts over, so it only scales the other outcomes.
        return 1 if len(field) == 1 else wins(again, field, who, len(field) - 1) / (1 - leads(again, field, field))

    everyone = tuple(range(len(first)))
    return [wins(first, everyone, who, len(everyone)) for who in everyone]


def chances_in_words(names: Sequence[str], first: Sequence[Scores], again: Sequence[Scores]) -> list[str]:
    """A line for each entrant, for `Moment.foresee`."""
    if len(names) > MAX_ENTRANTS:
        return [_("Chances are worked out for up to {limit} characters", limit=MAX_ENTRANTS)]
    chances = zip(names, winning_chances(first, again), strict=True)
    return [_("{name} wins {chance:.1%}", name=name, chance=chance) for name, chance in chances]


def _below(scores: Scores, top: int) -> float:
    return 1 - sum(chance for score, chance in scores.items() if score >= top)
