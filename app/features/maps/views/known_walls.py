"""The walls that a player knows of on a scene with no picture, where nothing else would show them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypedDict

import numpy as np
import shapely

from app.engine import ViewerRole, slow_work
from app.features.maps.geometry import areas
from app.features.maps.geometry.caching import cached_by_length
from app.features.maps.geometry.ground import Box, Sectors
from app.features.maps.limits import MANY_WALLS
from app.features.maps.model import Area, DoorsAndLights, Scene, Segment, Walls
from app.features.maps.views.fog import sector_key, sector_keys, sector_of
from app.features.maps.views.kinds import FOG, ItemKind, MapChange
from app.features.maps.visibility import Vision

# In pixels. A wall lies on the very edge of the known ground, so that is widened by this much.
_REACH = 0.5
# In pixels. A shorter piece may be the end of a wall on the far side.
_SHORTEST = 3 * _REACH


class KnownWallsItem(TypedDict):
    lines: list[list[float]]


def _known_walls(vision: Vision, key: str, role: ViewerRole) -> KnownWallsItem | None:
    scene = vision.scene
    if role.gm or scene.picture or (sector := sector_of(scene, key)) is None:
        return None
    if (ground := None if vision.known is None else vision.known.part(sector)) == "":
        return None
    walls = (*Walls.of(vision.table, scene).segments.values(), *_shut_doors(vision))
    if len(walls) > MANY_WALLS:
        slow_work()
    lines = _lines_on(_tree(walls), Sectors.of(scene).box(sector), ground) if walls else None
    return {"lines": lines} if lines else None


def _shut_doors(vision: Vision) -> list[Segment]:
    """The doors and windows that were shut when the viewer last saw them. Out of sight, nothing else shows them."""
    unnoticed = vision.sight.unnoticed_doors if vision.scene.fog == "sight" else ()
    doors = DoorsAndLights.of(vision.table, vision.scene).doors.items()
    return [door.points for key, door in doors if (door.state == "open") == (key in unnoticed)]


@lru_cache(maxsize=8)
def _tree(walls: tuple[Segment, ...]) -> shapely.STRtree:
    return shapely.STRtree(np.asarray(shapely.linestrings(np.reshape(walls, (-1, 2, 2)))))


@cached_by_length
def _lines_on(tree: shapely.STRtree, sector: Box, ground: Area | None) -> list[list[float]]:
    """The lines are joined and straightened, so that they do not tell where one wall, or a secret door, ends."""
    known = shapely.box(*sector) if ground is None else areas.prepared(ground)
    if not len(walls := tree.geometries[tree.query(known, "dwithin", distance=_REACH)]):
        return []
    shapely.prepare(within := known.buffer(_REACH, quad_segs=1))
    # Cutting a wall takes far longer than finding that it needs no cutting.
    cut = ~shapely.contains_properly(within, walls)
    pieces = np.append(walls[~cut], shapely.get_parts(shapely.intersection(walls[cut], within)))
    merged = shapely.line_merge(shapely.union_all(pieces[shapely.length(pieces) > _SHORTEST]))
    return areas.flat_lines(shapely.normalize(shapely.simplify(shapely.normalize(merged), areas.FINE)))


def _affected(change: MapChange) -> Iterable[str]:
    before, after = change.before, change.after
    if change.gm or (before.scene.picture and after.scene.picture):
        return ()
    if change.has(Scene, Walls, DoorsAndLights) or before.sight.unnoticed_doors != after.sight.unnoticed_doors:
        return *sector_keys(before.table, before.scene), *sector_keys(after.table, after.scene)
    return map(sector_key, change.known_changed)


KNOWN_WALLS = ItemKind(
    "known_walls",
    _known_walls,
    FOG | {Walls, DoorsAndLights},
    _affected,
    lambda table, scene: () if scene.picture else sector_keys(table, scene),
)
