"""`Moment` is a game's only access to the table: the characters, the dice, the log, the map and the clock."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, Protocol, TypeVar

from app.dice import Dice, Visibility
from app.rules.area import Aim
from app.rules.card import Card
from app.rules.sheet import Sheet

S = TypeVar("S", bound=Sheet)
T = TypeVar("T")
P = ParamSpec("P")
Ruling = Literal["success", "cost", "failure"]


@dataclass(slots=True)
class Figure(Generic[S]):
    """A character during one move. Whatever sheet the figure has when the move ends is saved."""

    id: str
    name: str
    npc: bool
    attended: bool
    """Whether a player is present to roll for the character."""
    sheet: S
    ally: bool = False
    """Whether a non-player character is on the players' side."""

    def change(self, **fields: object) -> None:
        self.sheet = self.sheet.model_copy(update=fields)


class Task(Protocol):
    """Long work towards a target number, shown as a progress bar. Each attempt takes `seconds` of story time."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def target(self) -> int: ...

    @property
    def seconds(self) -> int: ...

    @property
    def progress(self) -> int: ...


class Gap(NamedTuple):
    """How far apart two characters are, in the campaign's unit."""

    distance: float
    adjacent: bool | None = None
    """Whether their tokens are neighbours, which is melee range at any scale. None if they are not on a map."""


class Blast(NamedTuple):
    """Everyone whom an area catches, the nearest to its origin first. It may be nobody, and may be the attacker."""

    gap: Gap
    """From the attacker to the area's origin."""
    seen: list[Figure[Any]]
    unseen: list[Figure[Any]]
    """Hidden or out of sight. Only the GM reads the cards about them, and nothing else may depend on them."""


class Moment(Protocol):
    dice: Dice
    gm: bool
    """Whether a GM is acting."""
    ruling: Ruling | None
    """How the GM has ruled that the roll comes out, whatever the dice say."""

    @property
    def blind(self) -> bool: ...

    @property
    def clock(self) -> int:
        """Seconds of story time."""

    @property
    def round(self) -> int | None: ...

    @property
    def in_fight(self) -> bool: ...

    @property
    def house_rules(self) -> Mapping[str, str]: ...

    def step(
        self,
        rule: Callable[Concatenate["Moment", Figure[Any], P], T],
        figure: Figure[Any],
        /,
        *args: P.args,
        **wording: P.kwargs,
    ) -> T:
        """Call `rule(moment, figure, *args, **wording)`. A forecast remembers what came of it for each throw of dice.

        So the rule may read and change only this figure, `args` must be hashable, and `wording` may matter only to
        the log.
        """

    def own(self, character_id: str) -> Figure[Any]:
        """A character that the actor may act for. Refuses any other."""

    def known(self, character_id: str) -> Figure[Any]:
        """A character that the actor knows of, such as a target. Refuses any other."""

    def gap(self, figure: Figure[Any], target: Figure[Any], typed: float | None) -> Gap:
        """The distance on the map, unless a GM typed one or a player typed a longer one. With neither, it is 0."""

    def blast(self, figure: Figure[Any], aim: Aim, typed: float | None = None, melee: bool = False) -> Blast:
        """Whom the figure catches in an area. Refuses if a wall is in the way of its origin. `typed` is as for `gap`.

        An amendment gets those who were caught the first time, or else the `targets` that the GM has picked.
        """

    def require_in_sight(self, figure: Figure[Any], target: Figure[Any]) -> None:
        """Refuse a player whose figure is on the map, if they do not see the target there."""

    def require_line(self, figure: Figure[Any], target: Figure[Any], melee: bool) -> None:
        """Refuse if the map has a wall or a closed door between them, or in `melee` a window."""

    def require_beside(self, figure: Figure[Any], other: Figure[Any]) -> None:
        """Refuse if the map shows that one cannot touch the other."""

    def sees(self, target: Figure[Any], attacker: Figure[Any]) -> bool:
        """False if the attacker is hidden, or out of sight on the map."""

    def say(self, headline: str) -> None:
        """Log a line, usually an `Event`."""

    def set_visibility(self, visibility: Visibility) -> None:
        """Say who reads the move's entry. Otherwise everyone does who knows of the characters in it."""

    def offer_damage(self, target: Figure[Any], meter_id: str, points: int, cause: str) -> None:
        """Prompt the GM and the target's player to take points off a meter. They can change the amount, or decline."""

    def public_name(self, figure: Figure[Any]) -> str:
        """The figure's name for a headline, or a stand-in if players will read it who do not know of the figure."""

    def tell(
        self, card: Card, about: Figure[Any] | None = None, instead: str | None = None, by: Figure[Any] | None = None
    ) -> None:
        """Log a card with `about`'s numbers on it. Viewers who may not see them get only the verdict, or `instead`.

        If the card follows from a roll `by` another figure, it is kept as secret as that roll.
        """

    def foresee(self, chances: Callable[[], list[str]]) -> None:
        """Give the lines that a preview shows for a roll with no single chance. Only a preview calls `chances`."""

    def require(self, holds: object, rule: str) -> None:
        """Refuse with the sentence `rule` unless `holds` is true. The GM can overrule this refusal."""

    def confirm(self, question: str) -> None:
        """Refuse with the question, unless the command was sent with `confirm`."""

    def spend_action(self, figure: Figure[Any]) -> None: ...

    def spend_move(self, figure: Figure[Any], halves: int, on_the_spot: bool = False, slow: bool = False) -> int:
        """Spend halves of the turn's move, and return how many were granted. A second move takes the turn's action.

        Unless they are spent `on_the_spot`, the token can still be dragged that far, or half as far if `slow`.
        """

    def ask(self, figure: Figure[Any], stat: str, picks: Mapping[str, str], reason: str, purpose: str) -> None:
        """Ask the figure's player for a check, or roll it now if there is none. `Attempt.purpose` gets `purpose`.

        If it is left unanswered, the table makes it when the figure's turn or the fight ends, or time passes.
        """

    def upon_reveal(self, move: Mapping[str, Any]) -> None:
        """Give a command to run when the GM reveals this blind roll, for effects that would give its result away."""

    def pass_time(self, seconds: int) -> None: ...

    def start_task(self, name: str, target: int, seconds: int) -> None: ...

    def task(self, task_id: str) -> Task: ...

    def advance(self, task: Task, progress: int) -> None: ...
