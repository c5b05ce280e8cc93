"""The `System` that declares a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from pydantic import BaseModel

from app.rules.choice import Choice
from app.rules.move import Move
from app.rules.referee import Referee
from app.rules.reference import Pace, Topic, Units
from app.rules.sheet import Sheet
from app.rules.turn_order import TurnOrder


class OddsQuery(BaseModel, ABC):
    """The query string of the game's odds route."""

    @abstractmethod
    def success(self) -> Fraction: ...


class Example(NamedTuple):
    """A ready-made character. `summary` is what the list of examples shows beside its name."""

    sheet: Sheet
    summary: Mapping[str, Any]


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
