"""The `System` that declares a game, and the smaller parts that it is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from pydantic import BaseModel

from app.dice import Dice
from app.rules.armoury import Armoury
from app.rules.card import Card
from app.rules.choice import Choice
from app.rules.moment import Figure, S
from app.rules.move import Move
from app.rules.referee import Referee
from app.rules.reference import Pace, Topic, Units
from app.rules.sheet import Sheet
from app.rules.tactics import Tactics
from app.rules.terms import Terms


@dataclass(frozen=True, slots=True)
class Place:
    """One turn in a round. A lower `rank` acts earlier; `initiative` is public, if there is one."""

    character: str
    rank: tuple[int, ...] = ()
    initiative: int | None = None


class TurnOrder(ABC, Generic[S]):
    """The table runs the rounds, and a game only ranks the combatants."""

    has_turns: bool = True
    """If not, a fight only lists who is in it, and anyone acts at any time."""
    picks_next: bool = False
    """Whether whoever has just acted chooses who is next."""
    picks_within_rank: bool = False
    """Whether that choice is only among those of one rank, such as a side. Any of them can also open for it."""
    keeps_initiative: bool = False
    """Whether a combatant's initiative lasts for the whole fight. It can then be typed, too."""
    secret_for_npcs: bool = False
    """Whether only the GM gets a non-player character's initiative and its card, since they would show its values."""
    name: str = ""
    """For a game that can change its order. When the name changes in a fight, those yet to act are placed afresh."""

    @abstractmethod
    def place(self, figure: Figure[S], dice: Dice) -> tuple[Place, Card | None]:
        """The figure's place in this round, and the public card of the roll that decided it, if there was one."""

    def place_at(self, character_id: str, initiative: int | None) -> Place:
        """The place for an initiative that was kept or typed, or with None for one that was cleared."""
        return Place(character_id, (2**30 if initiative is None else -initiative,), initiative)

    def roller(self, figure: Figure[S]) -> str:
        """Who rolls for the figure's place. In a round, all figures with one roller get the same dice and one card."""
        return figure.id

    def opener(self, figures: Sequence[Figure[S]]) -> Figure[S] | None:
        """The figure that takes a round's first turn whatever its rank, if the game has such a rule."""
        return None

    def picks_opener(self, house_rules: Mapping[str, str]) -> bool:
        """Whether the last to act chooses who opens the next round."""
        return False

    def players_roll(self, house_rules: Mapping[str, str]) -> bool:
        """Whether a round waits for each player to roll for their own place."""
        return False


class OddsQuery(BaseModel, ABC):
    """The query string of the game's odds route."""

    @abstractmethod
    def success(self) -> Fraction: ...


class Example(NamedTuple):
    """A ready-made character. `summary` is what the list of examples shows beside its name."""

    sheet: Sheet
    summary: Mapping[str, Any]
    icon: str | None = None
    """The name of one of Storytable's icons. Without it, the character gets any that its name suggests."""


@dataclass(frozen=True, slots=True)
class System:
    id: str
    name: str
    blurb: str
    sheet: type[Sheet]
    turns: TurnOrder[Any]
    referee: Referee[Any]
    odds: type[OddsQuery]
    moves: tuple[type[Move], ...] = ()
    """The game's own commands. Each `type` starts with the game's id, so that no two games clash."""
    examples: Mapping[str, Example] = field(default_factory=dict)
    opponents: Mapping[str, Example] = field(default_factory=dict)
    house_rules: tuple[Choice, ...] = ()
    catalogues: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """Suggested names for the sheet's lists: by the list's field, then by the heading that they are shown under."""
    topics: Callable[[Units], Sequence[Topic]] = lambda units: ()
    paces: Callable[[Units], Sequence[Pace]] = lambda units: ()
    armoury: Armoury[Any] = field(default_factory=Armoury)
    tactics: Tactics[Any] | None = None
    """Without them, the game's fights have no forecast."""
    from_definition: Callable[[str], "System"] | None = None
    """For a game that each campaign defines: makes the game from a definition's text, or refuses the text.

    The result has the same `id` and `moves`, and its `sheet` has the same fields, so no stored sheet has to change.
    """
    edition: str = ""
    """Differs between the games that `from_definition` makes, if they play differently. Players are sent it."""

    @property
    def game_terms(self) -> Terms:
        return self.sheet.game_terms
