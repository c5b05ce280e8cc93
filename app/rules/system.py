"""One game, as the registry lists it."""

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
    """A ready character, and the figures that the list of examples gives for it."""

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
    """Each one's `type` starts with the game's id, so that no two games clash."""
    examples: Mapping[str, Example] = field(default_factory=dict)
    opponents: Mapping[str, Example] = field(default_factory=dict)
    house_rules: tuple[Choice, ...] = ()
    catalogues: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """For a list on the sheet, the names that can be picked for it, by group."""
    topics: Callable[[Units], Sequence[Topic]] = lambda units: ()
    paces: Callable[[Units], Sequence[Pace]] = lambda units: ()
