"""The hooks through which the table applies a game's rules. A game overrides the hooks that it has rules for."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple

from app.i18n import _
from app.rules.choice import Choice, chosen
from app.rules.moment import Figure, Gap, Moment, S
from app.rules.reference import Units
from app.rules.refusal import Refusal

Peril = Literal["roll", "stabilise", "recover"]


class Attempt(NamedTuple):
    """A check that is about to be rolled. `purpose` is what the game passed to `Moment.ask`, if it asked for it."""

    stat: str
    picks: Mapping[str, str]
    luck: bool = False
    purpose: str = ""


class Referee(ABC, Generic[S]):
    round_seconds: ClassVar[int] = 0
    counts_actions: ClassVar[bool] = True
    """Whether the game's moves spend a turn's action and movement. The tracker then shows what is left of them."""
    ask_choices: tuple[Choice, ...] = ()
    """The choices that the GM makes when asking a player for a check."""

    @property
    def has_opposed_rolls(self) -> bool:
        return type(self).oppose is not Referee.oppose

    @property
    def has_rests(self) -> bool:
        return type(self).rest is not Referee.rest

    @abstractmethod
    def check(self, moment: Moment, figure: Figure[S], attempt: Attempt) -> None: ...

    def attempt(
        self, figure: Figure[S], stat: str, picks: Mapping[str, str], luck: bool = False, purpose: str = ""
    ) -> Attempt:
        """A check with the default for each choice that is not in `picks`. Refuses a pick that the game lacks."""
        choices = {choice.id: choice for choice in (*figure.sheet.choices(), *self.ask_choices)}
        return Attempt(stat, chosen(list(choices.values()), picks), luck, purpose)

    def still_owes(self, figure: Figure[S], purpose: str) -> bool:
        """Whether a check that `Moment.ask` called for still matters. The table drops one that does not."""
        return True

    def after_damage(self, moment: Moment, figure: Figure[S], before: S, meter_id: str, points: int) -> None:
        """Called after the tracker's Damage has taken points off a meter. `before` is the sheet as it was."""
        return

    def oppose(self, moment: Moment, entrants: Sequence[tuple[Figure[S], Attempt]]) -> None:
        raise Refusal(_("This game has no opposed rolls."))

    def rest(self, moment: Moment, figure: Figure[S], hours: int, carers: Sequence[Figure[S]]) -> None:
        raise Refusal(_("This game has no rests."))

    def stride(self, units: Units) -> float | None:
        """How far one move goes. With None, the map does not limit movement."""
        return None

    def stride_of(self, figure: Figure[S], units: Units) -> float | None:
        """How far this figure goes in one move, where that depends on its sheet."""
        return self.stride(units)

    def rooted(self, figure: Figure[S], gm: bool, fighting: bool) -> str | None:
        """A sentence that says why the figure cannot move at all, or None if it can."""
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
        """Called for each sheet that `minds_time`. The figure must roll for `rounds` rounds in which it had no turn."""
        return

    def rescue(self, moment: Moment, figure: Figure[S], recover: bool) -> None:
        """Stabilise a figure whose sheet is `in_peril`. With `recover`, also make it conscious."""
        return
