"""Declaring a kind of item on a map. A feature lists its kinds in `Feature.extensions`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from app.engine import Change, Record, Table, ViewerRole
from app.engine.views.declarations import Source, Value
from app.engine.views.viewer import Owners
from app.features.maps.geometry import areas
from app.features.maps.geometry.ground import Sector
from app.features.maps.model import Explored, Paint, Point, Scene, ShownScene, Sight, Whereabouts
from app.features.maps.visibility import Vision

R = TypeVar("R", bound=Record)
FOG: frozenset[type[Record]] = frozenset({Scene, ShownScene, Whereabouts, Paint, Sight, Explored})
"""The records that decide which ground a `Vision` sees and knows."""


@dataclass(frozen=True)
class MapChange:
    """One change to a table, for the viewers of one scene who have the same vision."""

    before: Vision
    after: Vision
    changes: Mapping[Source, Sequence[Change]]
    gm: bool

    def records(self, kind: type[R]) -> list[R]:
        """The records of a kind that changed, on any scene: each as it is, or if it is gone as it was."""
        return [cast(R, after or before) for before, after in self.changes.get(kind, ())]

    def has(self, *kinds: type[Record]) -> bool:
        return any(kind in self.changes for kind in kinds)

    @cached_property
    def sight_changed(self) -> bool:
        return self.has(*FOG) and self.before.in_sight != self.after.in_sight

    @cached_property
    def known_changed(self) -> list[Sector]:
        """The sectors whose known ground has changed."""
        if not self.has(*FOG):
            return []
        old, new = self.before.known, self.after.known
        return [*{*(old.differing(new) if old is not None else ()), *(new.differing(old) if new is not None else ())}]

    def came_or_went(self, places: Mapping[str, Point], margin: float = 0) -> list[str]:
        """The keys of the places that have come into sight, or gone out of it."""
        points = list(places.values())
        before, after = (areas.contains_each(each.in_sight, points, margin) for each in (self.before, self.after))
        return [key for key, was, now in zip(places, before, after, strict=True) if was != now]


class ItemKind(NamedTuple):
    name: str
    """Its `kind` in frames."""
    show: Callable[[Vision, str, ViewerRole], Value | None]
    """The item with this key, or None if the viewer may not see it. A GM comes with the party's vision."""
    reads: Collection[type[Record]]
    """The records that it depends on. `affected` is asked only when one of them has changed."""
    affected: Callable[[MapChange], Iterable[str]] = lambda change: ("",)
    """The keys of the items that may now be different."""
    keys: Callable[[Table, Scene], Iterable[str]] = lambda table, scene: ("",)
    owners: Callable[[Table, str], Owners] = lambda table, key: {}
    for_gms_only: bool = False
    is_private: bool = False
    """Whether only its owners see an item. A GM who looks through a player's eyes must then be one too."""
    has_words: bool = False
    """Whether an item can hold marked texts. Other kinds are rendered once for all languages."""

    def owners_for(self, table: Table, key: str, onlooker: str | None) -> Owners:
        """`onlooker` is the seat of a GM who looks through a player's eyes."""
        owners = self.owners(table, key)
        return {} if onlooker and self.is_private and onlooker not in owners else owners
