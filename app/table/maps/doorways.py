"""Making room for a door in the walls that it is drawn along."""

import math
from collections.abc import Callable, Mapping

from app.table.maps.records import Point, Segment


def cut(
    walls: Mapping[str, Segment], door: Segment, slack: float, new_id: Callable[[], str]
) -> tuple[dict[str, Segment], Segment]:
    """The walls with the doorway cut out, and the door with its ends on theirs, so that no crack is left."""
    hinge, latch, length = door[:2], door[2:], math.dist(door[:2], door[2:])
    east, south = (door[2] - door[0]) / length, (door[3] - door[1]) / length

    def along(point: Point) -> float:
        return (point[0] - door[0]) * east + (point[1] - door[1]) * south

    def across(point: Point) -> float:
        return (point[1] - door[1]) * east - (point[0] - door[0]) * south

    kept = dict(walls)
    (left, right), (top, bottom) = sorted(door[::2]), sorted(door[1::2])
    for key, (x1, y1, x2, y2) in walls.items():
        if max(x1, x2) < left - slack or min(x1, x2) > right + slack:
            continue
        if max(y1, y2) < top - slack or min(y1, y2) > bottom + slack:
            continue
        start, end = sorted([(x1, y1), (x2, y2)], key=along)
        low, high = along(start), along(end)
        if high <= 0 or low >= length or abs(across(end) - across(start)) >= (high - low) / 2:
            continue
        first, last = (_between(start, end, (at - low) / (high - low)) for at in (max(low, 0), min(high, length)))
        if max(abs(across(first)), abs(across(last))) <= slack:
            del kept[key]
            hinge, latch = first if low <= 0 else hinge, last if high >= length else latch
            kept |= {new_id(): (*one, *other) for one, other in ((start, first), (last, end)) if one != other}
    return kept, (*hinge, *latch) if hinge != latch else door


def _between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share, 1), round(start[1] + (end[1] - start[1]) * share, 1)
