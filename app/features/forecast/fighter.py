"""A combatant in a forecast, and what is remembered about each sheet that it comes to have."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from app.features.forecast.line_up import Entrant
from app.rules import Figure, Move, Sheet, Tactics


class State:
    """One version of a fighter's sheet. A fighter comes to the same few again and again, fight after fight."""

    __slots__ = ("attacks", "is_standing", "key_without_harm", "minds_time", "openers", "sheet", "steps", "takes_turns")

    def __init__(self, figure: Figure[Any], tactics: Tactics[Any], key_without_harm: str) -> None:
        self.sheet: Sheet = figure.sheet
        self.key_without_harm = key_without_harm
        """Equal for two of a fighter's sheets that differ only in their `harm`."""
        self.is_standing = tactics.is_standing(self.sheet)
        self.takes_turns, self.minds_time = self.sheet.takes_turns, self.sheet.minds_time
        self.openers: Sequence[Move] = tactics.before_attacking(figure)
        self.steps: dict[Hashable, Any] = {}
        """By rule and arguments, what has come of each step from this sheet. See `TrialMoment.step`."""
        self.attacks: dict[tuple[str, str], Callable[[], None] | None] = {}
        """By a target's id and `key_without_harm`, the attack to make, past its checks, or None if none is allowed."""


class Fighter(Figure[Any]):
    """The same object plays every fight, so that prepared attacks can hold on to it."""

    __slots__ = ("_start", "_states", "_tactics", "foe", "is_opponent", "state")

    def __init__(self, entrant: Entrant, tactics: Tactics[Any]) -> None:
        super().__init__(entrant.id, entrant.name, entrant.npc, False, entrant.sheet, entrant.ally)
        self.is_opponent = entrant.is_opponent
        self._start, self._tactics = entrant.sheet, tactics
        self._states: dict[str, State] = {}
        self.state = self._states[repr({})] = State(self, tactics, repr({}))
        self.foe: Fighter | None = None

    def reset(self) -> None:
        self.state, self.foe = self._states[repr({})], None
        self.sheet = self._start

    def settle(self) -> State:
        """Bring `state` up to date with the sheet, which the rules may have replaced."""
        if self.sheet is not self.state.sheet:
            start = vars(self._start)
            changed = {name: value for name, value in vars(self.sheet).items() if value != start[name]}
            if (key := repr(changed)) not in self._states:
                without_harm = {name: value for name, value in changed.items() if name not in self.sheet.harm}
                self._states[key] = State(self, self._tactics, repr(without_harm))
            self.state = self._states[key]
            self.sheet = self.state.sheet
        return self.state

    def fresh(self) -> Figure[Any]:
        """The figure with no wounds or conditions."""
        return Figure(self.id, self.name, self.npc, False, self._start.fresh(), self.ally)
