"""The table, as a game's rules see it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from app.dice import Dice
from app.rules.card import Card
from app.rules.sheet import Sheet

S = TypeVar("S", bound=Sheet)
Ruling = Literal["success", "cost", "failure"]


@dataclass(slots=True)
class Figure(Generic[S]):
    """A character during one move. The table keeps whatever sheet it ends up with."""

    id: str
    name: str
    npc: bool
    attended: bool
    """Whether a player is there to answer for it."""
    sheet: S

    def change(self, **fields: object) -> None:
        self.sheet = self.sheet.model_copy(update=fields)


class Task(Protocol):
    """Long work towards a target, which everyone can watch. Each attempt takes `seconds` of story time."""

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
    """Whether their tokens are neighbours, which is melee range at any scale. None if no map says."""


class Moment(Protocol):
    dice: Dice
    gm: bool
    """Whether a GM is acting."""
    ruling: Ruling | None
    """The GM's word on how the roll comes out, whatever the dice say."""

    @property
    def blind(self) -> bool: ...

    @property
    def clock(self) -> int:
        """Seconds of story time."""

    @property
    def round(self) -> int | None: ...

    @property
    def house_rules(self) -> Mapping[str, str]: ...

    def own(self, character_id: str) -> Figure[Any]:
        """Someone whom the actor may act for."""

    def known(self, character_id: str) -> Figure[Any]:
        """Someone whom the actor knows of, such as a target."""

    def gap(self, figure: Figure[Any], target: Figure[Any], typed: float | None) -> Gap:
        """From the map if both are on it, unless a GM typed a distance or a player a longer one. Unknown is 0."""

    def require_in_sight(self, figure: Figure[Any], target: Figure[Any]) -> None:
        """Refuse a player whose figure is on the map, if they do not see the target there."""

    def require_line(self, figure: Figure[Any], target: Figure[Any], melee: bool) -> None:
        """Refuse if the map has a wall or a closed door between them, or in `melee` a window."""

    def require_beside(self, figure: Figure[Any], other: Figure[Any]) -> None:
        """Refuse if the map shows that one cannot touch the other."""

    def sees(self, target: Figure[Any], attacker: Figure[Any]) -> bool:
        """False if the attacker is hidden, or out of sight on the map."""

    def say(self, headline: str) -> None: ...

    def public_name(self, figure: Figure[Any]) -> str:
        """What a headline may call it, when players who do not know of it will read the entry."""

    def tell(
        self, card: Card, about: Figure[Any] | None = None, instead: str | None = None, by: Figure[Any] | None = None
    ) -> None:
        """Log a card with `about`'s numbers on it. Those who may not see them get only the verdict, or `instead`.

        If the card works from a roll `by` another figure, it is kept as secret as that roll.
        """

    def foresee(self, chances: Callable[[], list[str]]) -> None:
        """What a preview says of a roll that has no single chance. It is worked out only for one."""

    def require(self, holds: object, rule: str) -> None:
        """Refuse in the rule's words, unless the GM overrules."""

    def confirm(self, question: str) -> None:
        """Refuse with the question, unless it has been answered."""

    def spend_action(self, figure: Figure[Any]) -> None: ...

    def spend_move(self, figure: Figure[Any], halves: int, on_the_spot: bool = False, slow: bool = False) -> int:
        """A turn has one move, and a second in place of its action. Returns the halves of a move that were left.

        Unless they are spent `on_the_spot`, the token can still be dragged that far, or half as far if `slow`.
        """

    def ask(self, figure: Figure[Any], stat: str, picks: Mapping[str, str], reason: str, purpose: str) -> None:
        """Have its player make a check, or make it now if it has none. `purpose` comes back in the attempt.

        If it is left unanswered, the table makes it when the figure's turn or the fight ends, or time passes.
        """

    def upon_reveal(self, move: Mapping[str, Any]) -> None:
        """What a blind roll causes, as a command that runs when the GM reveals it."""

    def pass_time(self, seconds: int) -> None: ...

    def start_task(self, name: str, target: int, seconds: int) -> None: ...

    def task(self, task_id: str) -> Task: ...

    def advance(self, task: Task, progress: int) -> None: ...
