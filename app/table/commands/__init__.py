"""Everything that a seat can ask of its table."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Annotated, Any

from pydantic import BaseModel, Field

from app.rules import System
from app.table.commands import (
    arrivals,
    call,
    campaign,
    characters,
    chat,
    encounters,
    journal,
    library,
    nights,
    offers,
    outline,
    rolls,
    rulings,
    safety,
    seats,
    sheets,
    story,
    turns,
    undo,
)
from app.table.commands.base import Id, run
from app.table.commands.maps import building, drawing, painting, scenes, tokens
from app.table.commands.safety import Anonymous, XCard

__all__ = ["Anonymous", "Id", "XCard", "command_types", "one_of", "run"]

_MODULES = (
    chat,
    rolls,
    rulings,
    safety,
    characters,
    sheets,
    library,
    encounters,
    turns,
    story,
    undo,
    seats,
    call,
    campaign,
    arrivals,
    journal,
    outline,
    nights,
    offers,
    scenes,
    tokens,
    building,
    drawing,
    painting,
)


def command_types(systems: Iterable[System]) -> list[type[BaseModel]]:
    """The table's own, which are the models with a `type` in the modules above, and each game's moves."""
    defined = (
        item
        for module in _MODULES
        for item in vars(module).values()
        if getattr(item, "__module__", None) == module.__name__
    )
    own = [item for item in defined if "type" in getattr(item, "model_fields", ())]
    return [*own, *(move for system in systems for move in system.moves)]


def one_of(models: Iterable[type[BaseModel]]) -> Any:
    """An annotation that picks among models by their `type`."""
    return Annotated[reduce(operator.or_, models), Field(discriminator="type")]
