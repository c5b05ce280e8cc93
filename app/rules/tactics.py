"""How a game's combatants behave in the forecast of a fight. Tactics only choose moves; the rules then play them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Generic, TypeVar

from app.dice import Dice
from app.rules.harm import resisted
from app.rules.moment import Figure, Moment, S
from app.rules.move import Move

T = TypeVar("T")


class Tactics(ABC, Generic[S]):
    stated: tuple[str, ...] = ()
    """These tactics in whole sentences, for the GM. The table adds how targets are picked and how a fight ends."""
    left_out: tuple[str, ...] = ()
    """Sentences on the game's rules that these tactics never use."""

    def is_standing(self, sheet: S) -> bool:
        """Whether the combatant is still in the fight. A side has lost when none of its own is."""
        return not sheet.is_dead and not sheet.depleted

    def before_attacking(self, figure: Figure[S]) -> Sequence[Move]:
        """The moves that begin the figure's turn, such as standing up. Any that the rules refuse is skipped."""
        return ()

    @abstractmethod
    def attacks(self, moment: Moment, figure: Figure[S], target: Figure[S]) -> Sequence[Move]:
        """The attacks that could hurt the target, the best first. Each turn, the first that the rules allow is made.

        It is asked once for each pair, with `fresh` sheets, and must not roll the moment's dice. Whether an attack is
        allowed must not depend on the clock or on the target's `harm`.
        """


def best_first(harm: Mapping[str, float]) -> list[str]:
    """The names of the attacks that do any harm, by how much. Of two that do the same, the earlier stays ahead."""
    return sorted((name for name in harm if harm[name] > 0), key=lambda name: -harm[name])


def mean_loss(damage: Mapping[int, float], resistances: Iterable[tuple[str, int]]) -> float:
    """The points that get through on average. `damage` gives the chance of each amount."""
    shift = resisted(0, resistances)[1]
    return sum(chance * max(0, amount + shift) for amount, chance in damage.items())


def results_of(roll: Callable[[Dice], T]) -> dict[T, float]:
    """The chance of each result of a roll that always throws the same few dice."""
    faces: list[range] = []

    def note(sides: int) -> int:
        faces.append(range(1, sides + 1))
        return 1

    roll(note)
    counts = Counter(roll(_showing(throw)) for throw in product(*faces))
    return {result: count / counts.total() for result, count in counts.items()}


def _showing(throw: Iterable[int]) -> Dice:
    faces = iter(throw)
    return lambda sides: next(faces)
