"""The `Moment` of a forecast: no table, no map and no log, and a memory of what each step of the rules came to.

Playing an attack builds cards and sentences that a forecast never reads, and takes too long to do a hundred thousand
times. But most steps read only one sheet, their arguments and their dice, and those are played only once for each.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from app.dice import Dice
from app.features.forecast.fighter import Fighter, State
from app.features.forecast.line_up import LineUp
from app.rules import Figure, Gap, Missing, Refusal, Ruling, _

T = TypeVar("T")


_Result = tuple[Any, State]
"""What a step returned, and the state that it left its figure in."""


class _Die(dict[int, Any]):
    """The next die that a step rolls. Each face that has come up leads to another die, or to a `_Result`."""

    __slots__ = ("after", "sides")

    def __init__(self, sides: int, after: tuple[int, ...]) -> None:
        self.sides = sides
        self.after = after
        """The faces of the step's earlier dice."""


class TrialMoment:
    """Its methods are documented in `Moment`. Everyone is in reach and in sight, and no GM steps in."""

    gm = blind = False
    in_fight = True

    def __init__(self, line_up: LineUp, fighters: Sequence[Fighter], dice: Dice) -> None:
        self.dice = dice
        self.ruling: Ruling | None = None
        self.house_rules = line_up.house_rules
        self.seconds, self.round_number = line_up.clock, 1
        self.remembered = 0
        """How many results of steps are kept."""
        self._referee = line_up.system.referee
        self._fighters = {fighter.id: fighter for fighter in fighters}
        self._is_repeatable = True
        """Cleared when a step reads anything but its own figure, since it could then come out differently."""

    def step(self, rule: Callable[..., T], figure: Any, /, *args: Any, **wording: Any) -> T:
        state: State = figure.state
        if state.sheet is not figure.sheet:
            state = figure.settle()
        key = (rule, args) if args else rule
        node, die = state.steps.get(key), None
        while type(node) is _Die:
            die, face = node, self.dice(node.sides)
            node = die.get(face)
        if node is None:
            faces = () if die is None else (*die.after, face)
            node = self._play(partial(rule, self, figure, *args, **wording), figure, key, faces)
        value: T
        value, after = node
        if after is not state:
            figure.state, figure.sheet = after, after.sheet
        return value

    def _play(self, play: Callable[[], Any], fighter: Fighter, key: Any, faces: Sequence[int]) -> _Result:
        """Play a step whose first dice show `faces`, and remember its result."""
        dice, was_repeatable = self.dice, self._is_repeatable
        steps: dict[Any, Any] = fighter.state.steps
        thrown: list[tuple[int, int]] = []

        def replayed(sides: int) -> int:
            face = faces[len(thrown)] if len(thrown) < len(faces) else dice(sides)
            thrown.append((sides, face))
            return face

        self.dice, self._is_repeatable = replayed, True
        try:
            result = play(), fighter.settle()
        finally:
            self.dice, is_repeatable = dice, self._is_repeatable
            self._is_repeatable = was_repeatable and is_repeatable
        if is_repeatable:
            for index, (sides, face) in enumerate(thrown):
                if (die := steps.get(key)) is None:
                    die = steps[key] = _Die(sides, tuple(earlier for _sides, earlier in thrown[:index]))
                steps, key = die, face
            steps[key] = result
            self.remembered += 1
        return result

    @property
    def clock(self) -> int:
        self._is_repeatable = False
        return self.seconds

    @property
    def round(self) -> int:
        self._is_repeatable = False
        return self.round_number

    def known(self, character_id: str) -> Figure[Any]:
        self._is_repeatable = False
        if character_id not in self._fighters:
            raise Missing(_("That character is not in the fight."))
        return self._fighters[character_id]

    own = known

    def gap(self, figure: Figure[Any], target: Figure[Any], typed: float | None) -> Gap:
        return Gap(0, adjacent=True)

    def sees(self, target: Figure[Any], attacker: Figure[Any]) -> bool:
        return True

    def public_name(self, figure: Figure[Any]) -> str:
        return figure.name

    def require(self, holds: object, rule: str) -> None:
        if not holds:
            raise Refusal(rule)

    def confirm(self, question: str) -> None:
        raise Refusal(question)

    def spend_move(self, figure: Figure[Any], halves: int, on_the_spot: bool = False, slow: bool = False) -> int:
        return halves

    def ask(self, figure: Figure[Any], stat: str, picks: Mapping[str, str], reason: str, purpose: str) -> None:
        self._referee.check(self, figure, self._referee.attempt(figure, stat, picks, purpose=purpose))

    def offer_damage(self, target: Figure[Any], meter_id: str, points: int, cause: str) -> None:
        """Offered damage is always dealt."""
        before = target.sheet
        if meter := before.meter(meter_id):
            target.sheet = before.with_meter(meter, meter.value - points)
            self._referee.after_damage(self, target, before, meter_id, points)

    def _ignored(self, *args: Any, **more: Any) -> None:
        return

    tell = say = set_visibility = foresee = upon_reveal = _ignored
    require_in_sight = require_line = require_beside = spend_action = _ignored

    def _unavailable(self, *args: Any, **more: Any) -> Any:
        raise Refusal(_("A forecast has no map, no tasks and no time between its rounds."))

    blast = pass_time = start_task = task = advance = _unavailable
