"""One game, as the registry lists it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from pydantic import BaseModel

from app.rules.choice import Choice
from app.rules.sheet import Sheet
from app.rules.turns import TurnOrder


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
    turns: TurnOrder
    odds: type[OddsQuery]
    examples: Mapping[str, Example] = field(default_factory=dict)
    house_rules: tuple[Choice, ...] = ()
