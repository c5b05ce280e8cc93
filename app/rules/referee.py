"""The rules that the table calls on by itself. A game overrides those that it has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple

from app.rules.choice import Choice
from app.rules.moment import Figure, Gap, Moment, S
from app.rules.reference import Units
from app.rules.refusal import Refusal

Peril = Literal["roll", "stabilise", "recover"]


class Attempt(NamedTuple):
    stat: str
    picks: Mapping[str, str]
    luck: bool = False
    purpose: str = ""


class Referee(ABC, Generic[S]):
    round_seconds: ClassVar[int] = 0
    ask_choices: ClassVar[tuple[Choice, ...]] = ()
    """What the GM settles when asking for a check."""

    @abstractmethod
    def check(self, moment: Moment, figure: Figure[S], attempt: Attempt) -> None: ...

    def still_owes(self, figure: Figure[S], purpose: str) -> bool:
        """Whether a check that `Moment.ask` called for still matters. The table drops one that does not."""
        return True

    def after_damage(self, moment: Moment, figure: Figure[S], before: S, meter_id: str, points: int) -> None:
        """What follows when the tracker's Damage has taken points off a meter. `before` is the sheet without it."""
        return

    def oppose(self, moment: Moment, entrants: Sequence[tuple[Figure[S], Attempt]]) -> None:
        raise Refusal("This game has no opposed rolls.")

    def rest(self, moment: Moment, figure: Figure[S], hours: int, carers: Sequence[Figure[S]]) -> None:
        raise Refusal("This game has no rests.")

    def stride(self, units: Units) -> float | None:
        """How far one move goes. With none, a map does not count moves."""
        return None

    def rooted(self, figure: Figure[S], gm: bool, fighting: bool) -> str | None:
        """Why it cannot move at all, if it cannot."""
        return None

    def range_band(self, gap: Gap, units: Units, figure: Figure[S] | None) -> str:
        """What the ruler calls a distance. `figure` is whoever is measuring, if that is known."""
        return ""

    def turn_starts(self, moment: Moment, figure: Figure[S]) -> None:
        return

    def turn_ends(self, moment: Moment, figure: Figure[S]) -> None:
        return

    def fight_ends(self, moment: Moment, figure: Figure[S]) -> None:
        return

    def time_passes(self, moment: Moment, figure: Figure[S], rounds: int) -> None:
        """For a sheet that `minds_time`. `rounds` are those that it had no turn in and must roll for."""
        return

    def rescue(self, moment: Moment, figure: Figure[S], recover: bool) -> None:
        """For a sheet that is `in_peril`: stabilise it, or bring it round."""
        return
