"""A game's order of turns. The table runs the rounds, and the game only ranks the combatants."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from app.dice import Dice
from app.rules.card import Card
from app.rules.moment import Figure, S


@dataclass(frozen=True, slots=True)
class Place:
    """One turn in a round. A lower `rank` acts earlier; `initiative` is public, if there is one."""

    character: str
    rank: tuple[int, ...] = ()
    initiative: int | None = None


class TurnOrder(ABC, Generic[S]):
    picks_next: ClassVar[bool] = False
    """Whether whoever has just acted chooses who is next."""

    @abstractmethod
    def place(self, figure: Figure[S], dice: Dice) -> tuple[Place, Card | None]:
        """The figure's place in this round, and the public card of the roll that decided it, if there was one."""

    def opener(self, figures: Sequence[Figure[S]]) -> Figure[S] | None:
        """The figure that takes a round's first turn whatever its rank, if the game has such a rule."""
        return None

    def picks_opener(self, house_rules: Mapping[str, str]) -> bool:
        """Whether the last to act chooses who opens the next round."""
        return False

    def players_roll(self, house_rules: Mapping[str, str]) -> bool:
        """Whether a round waits for each player to roll for their own place."""
        return False
