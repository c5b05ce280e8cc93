"""The polygon that can be seen from a point among line segments.

The ends of the segments cut the full turn into wedges. In each wedge one segment is nearest, unless two cross there,
and then the wedge is cut again. Neighbouring wedges that end on the same segment are joined, so that hidden segments
leave no trace in the outline.
"""

import numpy as np
import shapely
from numpy.typing import NDArray

from app.features.maps.geometry.areas import FINE, Geometry
from app.features.maps.model import Point

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
_MOST_CUTS = 12
_TINY = 1e-9
# In pixels. The bumps of a rough wall cast shorter shadows, which cost little.
_LONG_SHADOW = 100


def seen_from(point: Point, segments: Floats) -> Geometry:
    """`segments` has a row of x1, y1, x2, y2 for each, and they must enclose the point. It is not simplified."""
    x1, y1, x2, y2 = (segments - (*point, *point)).T
    turn = x1 * y2 - y1 * x2
    # A segment hides nothing if it is seen edge on, or if the point is on it.
    underfoot = (np.abs(turn) < 0.01 * np.hypot(x2 - x1, y2 - y1)) & (x1 * x2 + y1 * y2 <= 0)
    keep, first, second = (np.abs(turn) > _TINY) & ~underfoot, np.arctan2(y1, x1), np.arctan2(y2, x2)
    starts, ends = np.where(turn > 0, first, second)[keep], np.where(turn > 0, second, first)[keep]
    # Each line as (p, q): the ray at angle t meets it at a distance of 1 / (p cos t + q sin t).
    p, q = (y2 - y1)[keep] / turn[keep], (x1 - x2)[keep] / turn[keep]

    angles = np.unique(np.concatenate([starts, ends, [-np.pi, np.pi]]))
    wedges, lines = _spans(angles, starts, ends)
    low, high = angles[:-1], angles[1:]
    done = []
    for cut in range(_MOST_CUTS, -1, -1):
        inset = (high - low) * 1e-6
        left, right = (_nearest(at, wedges, lines, p, q) for at in (low + inset, high - inset))
        crossing = low + (np.arctan2(p[right] - p[left], q[left] - q[right]) - low) % np.pi
        split = (left != right) & (crossing > low + inset) & (crossing < high - inset) & (cut > 0)
        done.append((low[~split], high[~split], left[~split]))
        if not split.any():
            break
        again, place = split[wedges], np.cumsum(split) - 1
        wedges, lines = place[wedges[again]], np.tile(lines[again], 2)
        wedges = np.concatenate([wedges, wedges + split.sum()])
        low, high = np.concatenate([low[split], crossing[split]]), np.concatenate([crossing[split], high[split]])
    return _polygon(point, *(np.concatenate(column) for column in zip(*done, strict=True)), p=p, q=q)


def shadows_in(view: Geometry, point: Point) -> Floats:
    """How far from the point each long edge of a shadow begins, nearest first."""
    x, y = (shapely.get_coordinates(view) - point).T
    away = np.hypot(x, y)
    near, far = np.minimum(away[:-1], away[1:]), np.maximum(away[:-1], away[1:])
    along_a_ray = np.abs(x[:-1] * y[1:] - y[:-1] * x[1:]) < far * FINE
    return np.sort(near[along_a_ray & (far - near > _LONG_SHADOW)])


def _spans(angles: Floats, starts: Floats, ends: Floats) -> tuple[Indices, Indices]:
    """Every pair of a wedge and a segment that spans it."""
    count, first = len(angles) - 1, np.searchsorted(angles, starts)
    widths = (np.searchsorted(angles, ends) - first) % count
    lines = np.repeat(np.arange(len(starts)), widths)
    return (np.arange(len(lines)) + (first - np.cumsum(widths) + widths)[lines]) % count, lines


def _nearest(at: Floats, wedges: Indices, lines: Indices, p: Floats, q: Floats) -> Indices:
    """For each wedge, the segment that the ray at its angle in `at` meets first."""
    nearness = p[lines] * np.cos(at)[wedges] + q[lines] * np.sin(at)[wedges]
    best, nearest = np.full(len(at), -np.inf), np.zeros(len(at), np.intp)
    np.maximum.at(best, wedges, nearness)
    wins = nearness == best[wedges]
    nearest[wedges[wins]] = lines[wins]
    return nearest


def _polygon(point: Point, *wedges: NDArray[np.generic], p: Floats, q: Floats) -> Geometry:
    low, high, line = wedges
    order = np.argsort(low)
    order = order[np.subtract(high, low)[order] > _TINY]
    low, high, line = low[order], high[order], line[order]
    changes = line[1:] != line[:-1]
    opens, closes = np.append(True, changes), np.append(changes, True)
    at, on = np.column_stack([low[opens], high[closes]]).ravel(), np.repeat(line[opens], 2)
    rays = np.column_stack([np.cos(at), np.sin(at)])
    corners = (rays / (p[on] * rays[:, 0] + q[on] * rays[:, 1])[:, None] + point).round(3)
    polygon: Geometry = shapely.polygons(corners)
    return polygon if polygon.is_valid else shapely.make_valid(polygon, method="structure")
