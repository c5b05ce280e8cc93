"""The highest Dexterity opens each round, and whoever has just acted picks who is next."""

from collections.abc import Mapping, Sequence

from app.dice import Dice
from app.rules import Card, Choice, Figure, Place, TurnOrder, _
from app.systems.percentile.sheet import PercentileSheet

OPENER = Choice(
    "opener",
    _("Who opens a round"),
    {"dexterity": _("The highest Dexterity"), "picked": _("Whoever the last to act picks")},
    "dexterity",
)


class PickNext(TurnOrder[PercentileSheet]):
    picks_next = True

    def place(self, figure: Figure[PercentileSheet], dice: Dice) -> tuple[Place, Card | None]:
        # Everyone has the same rank: a list sorted by Dexterity would give away the opponents' scores.
        return Place(figure.id), None

    def opener(self, figures: Sequence[Figure[PercentileSheet]]) -> Figure[PercentileSheet] | None:
        return max(figures, key=lambda f: f.sheet.abilities["Dexterity"], default=None)

    def picks_opener(self, house_rules: Mapping[str, str]) -> bool:
        return house_rules.get(OPENER.id) == "picked"
