"""The highest Dexterity opens each round, and whoever has just acted picks who is next."""

from collections.abc import Mapping, Sequence
from typing import cast

from app.dice import Dice
from app.rules import Card, Choice, Combatant, Place, TurnOrder
from app.systems.percentile.sheet import PercentileSheet

OPENER = Choice(
    "opener",
    "Who opens a round",
    {"dexterity": "The highest Dexterity", "picked": "Whoever the last to act picks"},
    "dexterity",
)


class PickNext(TurnOrder):
    picks_next = True

    def place(self, combatant: Combatant, dice: Dice) -> tuple[Place, Card | None]:
        # All rank alike: a list sorted by Dexterity would give away the opponents' scores.
        return Place(combatant.id), None

    def opener(self, combatants: Sequence[Combatant]) -> Combatant | None:
        return max(
            combatants, key=lambda c: cast(PercentileSheet, c.sheet).abilities["Dexterity"], default=None
        )

    def picks_opener(self, house_rules: Mapping[str, str]) -> bool:
        return house_rules.get(OPENER.id) == "picked"
