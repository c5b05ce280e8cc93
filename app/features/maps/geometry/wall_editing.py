"""Cutting walls and doors that lie along each other. A stretch holds only one, so erasing or opening it clears it."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from app.engine import slow_work
from app.features.maps.limits import MANY_WALLS
from app.features.maps.model import Point, Segment

# In pixels. Lines that are this close are the same line, and a shorter stretch is only a corner.
ALIGNED = 0.5
# Comparing more lines than this with the walls leaves the event loop.
_MANY_LINES = 10


class _Overlaps(NamedTuple):
    """The rows that share a stretch with a line."""

    which: np.ndarray
    """Their indices."""
    ends: np.ndarray
    """Each row's two ends, in the line's direction."""
    along: np.ndarray
    """How far along the line those ends are."""


def without(
    walls: Mapping[str, Segment], lines: Collection[Segment], new_id: Callable[[], str], slack: float = ALIGNED
) -> dict[str, Segment]:
    """The walls, less the stretches that these lines lie along."""
    if len(lines) > _MANY_LINES:
        slow_work()
    kept, keys, rows, cutting = dict(walls), list(walls), _rows(walls.values()), _rows(lines)
    touched = np.zeros(len(keys), bool)
    for line in set(lines):
        shared = _overlaps(line, rows, slack)
        touched[shared.which] = True
        # Walls that go whole need no cutting, and later lines need not look at them.
        whole = shared.which[(shared.along[:, 0] >= 0) & (shared.along[:, 1] <= _length(line))]
        touched[whole], rows[whole] = False, np.nan
        for index in whole:
            del kept[keys[index]]
    for key in (keys[index] for index in np.flatnonzero(touched)):
        if (rest := list(_gaps(walls[key], cutting, slack))) != [walls[key]]:
            del kept[key]
            kept |= {new_id(): part for part in rest}
    return kept


def around(lines: Sequence[Segment], doors: Collection[Segment]) -> list[Segment]:
    """The parts of these lines that no door lies along."""
    if len(lines) > _MANY_LINES:
        slow_work()
    rows = _rows(doors)
    return [part for line in lines for part in _gaps(line, rows, ALIGNED)]


def pieces(lines: Sequence[Segment], walls: Collection[Segment]) -> Iterator[Segment]:
    """The lines, split so that each stretch shared with a wall is a piece of its own."""
    rows = _rows(walls)
    for line in lines:
        shared, start, reached = _overlaps(line, rows, ALIGNED), line[:2], 0.0
        along, ends = shared.along.ravel(), shared.ends.reshape(-1, 2)
        for index in np.argsort(along):
            if reached + ALIGNED < along[index] < _length(line) - ALIGNED:
                yield *start, *_point(ends[index])
                start, reached = _point(ends[index]), along[index]
        yield *start, *line[2:]


def onto_walls(door: Segment, walls: Collection[Segment], slack: float) -> Segment:
    """The door with its ends on the walls that it is drawn along, so that no crack is left."""
    shared, ends = _overlaps(door, _rows(walls), slack), [door[:2], door[2:]]
    for (start, end), (low, high) in zip(shared.ends, shared.along, strict=True):
        for side, at in enumerate((0, _length(door))):
            if low <= at <= high:
                ends[side] = _point((start + (end - start) * (at - low) / (high - low)).round(1))
    return (*ends[0], *ends[1]) if ends[0] != ends[1] else door


def _gaps(line: Segment, rows: np.ndarray, slack: float) -> Iterator[Segment]:
    """The parts of a line that no row lies along."""
    shared = _overlaps(line, rows, slack)
    if not len(shared.which):
        yield line
        return
    order = np.argsort(shared.along[:, 0])
    along, ends = shared.along[order], shared.ends[order]
    # A gap runs from the farthest that the earlier rows reach to the start of the next.
    reached = np.maximum.accumulate(np.append(0, along[:, 1]))
    for after in np.flatnonzero(np.append(along[:, 0], _length(line)) - reached > ALIGNED):
        start = _point(ends[along[:after, 1].argmax(), 1]) if after else line[:2]
        yield *start, *(_point(ends[after, 0]) if after < len(order) else line[2:])


def _overlaps(line: Segment, rows: np.ndarray, slack: float) -> _Overlaps:
    corners, length = np.reshape(line, (2, 2)), _length(line)
    (left, top), (right, bottom) = corners.min(axis=0) - slack, corners.max(axis=0) + slack
    x1, y1, x2, y2 = rows.T
    near = (np.maximum(x1, x2) >= left) & (np.minimum(x1, x2) <= right)
    index = np.flatnonzero(near & (np.maximum(y1, y2) >= top) & (np.minimum(y1, y2) <= bottom))
    east, south = (corners[1] - corners[0]) / (length or 1)
    ends = rows[index].reshape(-1, 2, 2)
    ends = np.where(((ends[:, 1] - ends[:, 0]) @ (east, south) < 0)[:, None, None], ends[:, ::-1], ends)
    along, across = (ends - corners[0]) @ (east, south), (ends - corners[0]) @ (-south, east)
    stretch = along.clip(0, length)
    slope = np.diff(across) / np.diff(along).clip(ALIGNED)
    apart = np.abs(across[:, :1] + slope * (stretch - along[:, :1])).max(axis=1)
    shared = (stretch[:, 1] - stretch[:, 0] > ALIGNED) & (np.abs(slope[:, 0]) < 0.5) & (apart <= slack)
    return _Overlaps(index[shared], ends[shared], along[shared])


def _rows(segments: Collection[Segment]) -> np.ndarray:
    if len(segments) > MANY_WALLS:
        slow_work()
    return np.array(list(segments), float).reshape(-1, 4)


def _length(line: Segment) -> float:
    return math.dist(line[:2], line[2:])


def _point(row: np.ndarray) -> Point:
    return float(row[0]), float(row[1])
