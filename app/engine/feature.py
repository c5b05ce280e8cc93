"""What a feature declares. The engine, storage and the web know features only through these."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from pydantic import BaseModel

from app.engine.commands import XCard
from app.engine.limits import Limits
from app.engine.model import Campaign, Seat
from app.engine.records import Record
from app.engine.table import Table
from app.engine.undo.steps import UndoStep
from app.rules import System


@dataclass(frozen=True, kw_only=True)
class Feature:
    records: Sequence[type[Record]] = ()
    """Each comes after those that it refers to."""

    commands: Sequence[ModuleType] = ()
    """Every model with a `type` in these modules is a command."""

    routes: Sequence[Any] = ()
    """FastAPI routers. The engine does not import FastAPI."""

    check_import: Callable[[Table, Limits], None] | None = None
    """Refuses an imported table that breaks a rule which spans several fields or records."""


class Features:
    """The features of a server. Each comes after those that it imports."""

    def __init__(self, features: Iterable[Feature]) -> None:
        self._features = tuple(features)
        self.records: list[type[Record]] = [Campaign, Seat, *(kind for each in self for kind in each.records), UndoStep]
        self.undone = {kind.spec.undo_name: kind for kind in self.records if kind.spec.undone}
        self.exported = [kind for kind in self.records if kind.spec.exported]
        self.own_commands: list[type[BaseModel]] = [
            item
            for module in (module for feature in self for module in feature.commands)
            for item in vars(module).values()
            if getattr(item, "__module__", None) == module.__name__ and "type" in getattr(item, "model_fields", ())
        ]

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._features)

    def commands(self, systems: Iterable[System]) -> list[type[BaseModel]]:
        """Every command that a seat can send: the features' own, and the games' moves."""
        return [XCard, *self.own_commands, *(move for system in systems for move in system.moves)]
