"""The kinds of record that lie on a scene. Deleting, duplicating and rescaling a scene all follow from these."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from app.engine import Listed, Table
from app.features.maps.model import Drawing, OnScene, Scene

R = TypeVar("R", bound=Listed)


@dataclass(frozen=True)
class SceneContent(Generic[R]):
    """List one in `Feature.extensions` for each kind of record that has a `scene` and an id of its own."""

    kind: type[R]
    scaled: Callable[[R, float], R]
    """The record on a picture that is this many times as wide."""


def most_on_one_scene(table: Table, kind: type[OnScene]) -> int:
    return max(Counter(record.scene for record in table.records[kind].values()).values(), default=0)


def contents_of(table: Table, scene: Scene) -> Iterator[tuple[SceneContent[Any], Any]]:
    for content in table.features.extensions(SceneContent):
        yield from ((content, record) for record in scene.holding(table, content.kind))


DRAWINGS = SceneContent(
    Drawing,
    lambda drawing, by: replace(drawing, points=tuple(n * by for n in drawing.points), width=drawing.width * by),
)
