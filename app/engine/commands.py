"""Everything that a seat can ask of its table."""

import operator
from abc import abstractmethod
from collections.abc import Iterable
from functools import reduce
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from app.engine.model import Seat
from app.engine.transaction import Transaction
from app.rules import BaseCommand, Id, Sent


def one_of(models: Iterable[type[BaseModel]]) -> Any:
    """An annotation that picks among models by their `type`."""
    return Annotated[reduce(operator.or_, models), Field(discriminator="type")]


class Command(BaseCommand):
    confirm: bool | None = Field(
        None,
        description="True answers a refusal's question. With false, a GM is also asked before uncovering the map.",
    )

    @abstractmethod
    def apply(self, tx: Transaction, actor: Seat) -> None: ...


class XCard(BaseModel):
    """Pause every screen. Nothing records who sent it, and it is never limited or held."""

    # Not a `Command`: a tap has no actor, no receipt, and no stray field that could get it refused.
    id: Id
    type: Literal["x_card"]


class AnonymousCommand(Sent):
    """A command that is never told who sent it, and leaves no receipt. Each can be repeated harmlessly."""

    @abstractmethod
    def apply(self, tx: Transaction) -> None: ...
