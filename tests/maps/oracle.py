"""Slow and obvious answers about a map, worked out from its records with none of the product's geometry.

The product closes cracks of a few pixels, so each question is asked twice: with a margin against it, and in its favour.
"""

import math
from itertools import product

import shapely

from app.features.maps.model import DoorsAndLights
from app.features.maps.model import Walls as StoredWalls

MARGIN = 3
ROW = math.sqrt(3) / 2


def _side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def crosses(start, end, wall, inset=0):
    """Whether the line goes from one side of the wall to the other, more than `inset` from the wall's ends."""
    a, b = wall[:2], wall[2:]
    before, after = _side(a, b, start), _side(a, b, end)
    if before * after >= 0:
        return False
    share = before / (before - after)
    point = [start[n] + (end[n] - start[n]) * share for n in (0, 1)]
    return max(math.dist(point, a), math.dist(point, b)) <= math.dist(a, b) - inset + 1e-9


class Walls:
    def __init__(self, segments):
        self.segments = segments
        self.lines = shapely.MultiLineString([(wall[:2], wall[2:]) for wall in segments])
        shapely.prepare(self.lines)

    def surely_clear(self, start, end, margin=MARGIN):
        return not shapely.dwithin(self.lines, shapely.LineString([start, end]), margin)

    def surely_stop(self, start, end, inset=0):
        return any(crosses(start, end, wall, inset) for wall in self.segments)

    def touch(self, point, margin=0.4):
        return bool(shapely.dwithin(self.lines, shapely.Point(point), margin))


class Oracle:
    """For cells of 100 pixels."""

    def __init__(self, table, scene):
        self.scene = scene
        walls = [*table.all(StoredWalls)[f"walls-{scene.id}"].segments.values()]
        doors = table.all(DoorsAndLights)[f"fittings-{scene.id}"].doors.values()
        self.opaque = Walls(walls + [door.points for door in doors if door.state in ("closed", "locked")])
        self.solid = Walls(walls + [door.points for door in doors if door.state != "open"])
        self.doorways = [door.middle for door in doors if door.state == "open"]

    def centres(self):
        """With those beyond the edge whose cells reach the scene."""
        scene, found = self.scene, []
        for a, b in product(range(-2, 15), repeat=2):
            shifts = {"hex_rows": (a + b % 2 / 2, b * ROW), "hex_columns": (a * ROW, b + a % 2 / 2)}
            x, y = shifts.get(scene.grid, (a + 0.5, b + 0.5))
            found.append((round(scene.offset_x + x * 100, 1), round(scene.offset_y + y * 100, 1)))
        return [(x, y) for x, y in found if -50 < x < scene.width + 50 and -50 < y < scene.height + 50]

    def is_inside(self, point):
        return 1 < point[0] < self.scene.width - 1 and 1 < point[1] < self.scene.height - 1

    def sees(self, eyes, point):
        """None where it is too close to call."""
        if any(self.opaque.surely_clear(eye, point) for eye in eyes):
            return True
        hidden = all(self.opaque.surely_stop(eye, point, MARGIN) for eye in eyes)
        return False if hidden and not self.opaque.touch(point, MARGIN) and not self._near_a_ray(eyes, point) else None

    def _near_a_ray(self, eyes, point):
        around = [(point[0] + x, point[1] + y) for x, y in product((-1, 0, 1), repeat=2)]
        return any(not self.opaque.surely_stop(eye, near, 1.5) for eye in eyes for near in around)

    def can_strike(self, start, target, radius, melee):
        """Whether a line reaches a part of the target that no wall cuts off from it. None if too close to call."""
        walls = self.solid if melee else self.opaque

        def parts(reach):
            turns = [n * math.pi / 16 for n in range(32)]
            rings = product((0, 0.25, 0.5, 0.75, 1), turns)
            return {(target[0] + reach * r * math.cos(t), target[1] + reach * r * math.sin(t)) for r, t in rings}

        inside = filter(self.is_inside, parts(radius - MARGIN))
        if any(walls.surely_clear(start, part) and walls.surely_clear(target, part) for part in inside):
            return True
        # A sliver of the target can show between the parts tried, but only past the end of a wall.
        grazed = (end for wall in walls.segments for end in (wall[:2], wall[2:]))
        beyond = [_along(start, end, math.dist(start, target) + n * radius / 8) for end in grazed for n in range(-8, 9)]
        near = [part for part in beyond if math.dist(part, target) <= radius + MARGIN]
        open_ = (
            part
            for part in (*parts(radius + MARGIN), *near)
            if not (walls.surely_stop(start, part, 0.01) or walls.surely_stop(target, part, 0.01))
        )
        return None if next(open_, None) else False

    def cheapest(self, starts, ends, can_step, price):
        """Relaxes every step until nothing improves. `starts` gives the price of each first cell."""
        cells, best = self.centres(), dict(starts)
        reach = 142 if self.scene.grid == "square" else 101
        steps = [(a, b, price(b)) for a in cells for b in cells if 0 < math.dist(a, b) < reach and can_step(a, b)]
        return _relaxed(best, steps, ends)

    def can_surely_step(self, start, end):
        """From centre to centre, or by way of the middle of an open door that is half a cell or less to the side."""
        if not (self.is_inside(start) and self.is_inside(end)):
            return False
        if self.solid.surely_clear(start, end):
            return True
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        doors = [door for door in self.doorways if self.scene.grid == "square" and math.dist(door, middle) == 50]
        return math.dist(start, end) == 100 and any(
            math.dist(start, door) == math.dist(end, door)
            and all(self.solid.surely_clear(at, _along(middle, door, n)) for at in (start, end) for n in (25, 42, 50))
            for door in doors
        )

    def might_step(self, start, end):
        """Through some point of the edge that the cells share, or for a diagonal through their corner."""
        if not (self.is_inside(start) and self.is_inside(end)):
            return True
        if math.dist(start, end) > 101:
            return not self.solid.surely_stop(start, end)
        (x, y), (east, south) = start, (end[0] - start[0], end[1] - start[1])
        edge = [(x + east / 2 - south * n / 40, y + south / 2 + east * n / 40) for n in range(-19, 20)]
        pieces = (shapely.LineString([start, point, end]) for point in edge)
        return any(not self.solid.lines.intersects(piece) for piece in pieces)

    def shortest(self, start, end, berth):
        """With no grid, in cells: from corner to corner of the walls, keeping `berth` pixels clear of them."""
        kept_off = self.solid.lines.buffer(berth + 0.2, quad_segs=1)
        corners = [tuple(point) for point in shapely.get_coordinates(kept_off.simplify(0.05)).tolist()]
        points = [start, end, *filter(self.is_inside, corners)]
        pairs = list(product(points, repeat=2))
        stopped = shapely.dwithin(self.solid.lines, shapely.linestrings(pairs), berth / 2)
        steps = [(a, b, math.dist(a, b) / 100) for (a, b), stop in zip(pairs, stopped, strict=True) if not stop]
        return _relaxed({start: 0}, steps, [end])

    def are_joined(self, start, end):
        """Whether any path at all joins two points."""
        rooms = shapely.box(0, 0, self.scene.width, self.scene.height) - self.solid.lines.buffer(0.1, quad_segs=1)
        return any(
            room.intersects(shapely.Point(start)) and room.intersects(shapely.Point(end))
            for room in shapely.get_parts(rooms)
        )


def _relaxed(best, steps, ends):
    while better := [(b, best[a] + n) for a, b, n in steps if a in best and best[a] + n < best.get(b, math.inf)]:
        for cell, total in better:
            best[cell] = min(total, best.get(cell, math.inf))
    return min((best.get(end, math.inf) for end in ends), default=math.inf)


def _along(start, towards, distance):
    share = distance / (math.dist(start, towards) or 1)
    return start[0] + (towards[0] - start[0]) * share, start[1] + (towards[1] - start[1]) * share
