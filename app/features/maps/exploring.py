"""Keeping a scene's `Sight` and `Explored` records up to date, for the party and for each seat that has its own."""

import math
from dataclasses import replace

from app.engine import Seat, Table, Transaction, slow_work
from app.features.maps.geometry import areas
from app.features.maps.geometry.ground import Ground, Sector
from app.features.maps.limits import MAX_EXPLORED_CORNERS
from app.features.maps.line_of_sight import in_view
from app.features.maps.model import Area, DoorsAndLights, Explored, Paint, Scene, Sight
from app.features.maps.visibility import DOOR_MARGIN, Vision

# In square pixels. A smaller gain is rounding, and no reason to store and send a sector again.
_LEAST_GAIN = 4
# With more tokens in the party, working out each player's own sight leaves the event loop.
_FEW_WITH_OWN_SIGHT = 2


def update_sight(tx: Transaction, before: Table, scene: Scene) -> None:
    """`before` is the table as it was at the last update."""
    if has_just_split(before, scene):
        _hand_out(tx, scene)
    elif (was := before.find(Scene, scene.id)) and (was.sight, scene.sight) == ("own", "party"):
        # The party's ground now has every scout's, so an undo must find nobody left to hand it to.
        for seat in tx.table.players:
            tx.put(Sight.of(tx.table, scene, seat.id))
    if scene.fog != "sight":
        return
    if scene.has_own_sight and len(scene.party(tx.table)) > _FEW_WITH_OWN_SIGHT:
        slow_work()
    has_explored = _look(tx, before, scene, None)
    if scene.has_own_sight:
        for seat in tx.table.players:
            vision = Vision.of(tx.table, scene, seat)
            if vision.sight.id in tx.table.all(Sight) or vision.eyes():
                _look(tx, before, scene, seat)
    elif has_explored:
        # Only now, so that choosing `party` by mistake and undoing it gives nobody the others' ground for good.
        for seat in tx.table.players:
            if sight := tx.table.find(Sight, Sight.key(scene.id, seat.id)):
                drop_sight(tx, sight)


def has_just_split(before: Table, scene: Scene) -> bool:
    was = before.find(Scene, scene.id)
    return was is not None and (was.sight, scene.sight) == ("party", "own")


def drop_sight(tx: Transaction, sight: Sight) -> None:
    _drop_sectors(tx, sight)
    tx.drop(sight)


def drop_own_sights(tx: Transaction, seat: Seat) -> None:
    for sight in tx.table.all(Sight).values():
        if sight.seat_id == seat.id:
            drop_sight(tx, sight)


def _hand_out(tx: Transaction, scene: Scene) -> None:
    """As a party splits, each player keeps what it has explored."""
    party = Vision.of(tx.table, scene, None)
    if party.explored:
        shared = replace(party.sight, explored=party.explored.whole(), forgotten="")
        for seat in tx.table.players:
            if (key := Sight.key(scene.id, seat.id)) not in tx.table.all(Sight):
                tx.put(replace(shared, id=key, seat_id=seat.id))


def _look(tx: Transaction, before: Table, scene: Scene, seat: Seat | None) -> bool:
    """Store what one viewer now sees. Returns whether it has explored more."""
    _adjust_to_scene(tx, Vision.of(tx.table, scene, seat))
    vision, paint = Vision.of(tx.table, scene, seat), Paint.of(tx.table, scene)
    sight, explored = vision.sight, vision.explored
    seen = areas.difference(in_view(vision), paint.covered)
    if vision.is_exploring and sight.added != (stamp := areas.stamp(seen)):
        sight, explored = replace(sight, added=stamp), _explored_with(vision, seen)
    # A change of less than a pixel is not worth storing and sending.
    if (live := areas.union(seen, paint.revealed)) != sight.live and areas.stamp(live) != areas.stamp(sight.live):
        sight = replace(sight, live=live)
    tx.put(replace(sight, unnoticed_doors=_unnoticed_doors(before, vision, sight, explored)))
    for sector in (changed := explored.differing(vision.explored)):
        key = Explored.key(scene.id, sight.seat_id, sector)
        tx.put(Explored(key, scene.position, scene.id, sight.seat_id, *sector, explored.part(sector)))
    return bool(changed)


def _unnoticed_doors(before: Table, vision: Vision, sight: Sight, explored: Ground) -> tuple[str, ...]:
    """The ids of the doors on explored ground that have opened or closed since the viewer last saw them."""
    old, new = (DoorsAndLights.of(table, vision.scene).doors for table in (before, vision.table))
    changed = set[str]()
    if old is not new:
        changed = {key for key in old.keys() & new.keys() if (old[key].state == "open") != (new[key].state == "open")}
    keys = sorted(changed.symmetric_difference(sight.unnoticed_doors) & new.keys())
    middles = [new[key].middle for key in keys]
    known, live = explored.contains_each(middles, DOOR_MARGIN), areas.contains_each(sight.live, middles, DOOR_MARGIN)
    return tuple(key for key, is_known, is_seen in zip(keys, known, live, strict=True) if is_known and not is_seen)


def _adjust_to_scene(tx: Transaction, vision: Vision) -> None:
    """Adjust a `Sight` to a picture of another size or an order to forget, or to the undoing of either."""
    sight, era, width = vision.sight, Paint.of(tx.table, vision.scene).era, vision.scene.width
    if (sight.era, sight.width) == (era, width):
        return
    explored, forgotten = areas.joined((sight.explored, *_drop_sectors(tx, sight))), sight.forgotten
    if sight.width not in (0, width):
        explored, forgotten = (areas.scaled(area, width / sight.width) for area in (explored, forgotten))
    if era > sight.era:
        explored, forgotten = "", explored
    elif era < sight.era:
        explored, forgotten = areas.union(explored, forgotten), ""
    tx.put(replace(sight, explored=explored, forgotten=forgotten, era=era, width=width, added=""))


def _drop_sectors(tx: Transaction, sight: Sight) -> list[Area]:
    """Drop the `Explored` records of a sight, and return their areas."""
    parts = [
        part for part in tx.table.all(Explored).values() if (part.scene, part.seat_id) == (sight.scene, sight.seat_id)
    ]
    for part in parts:
        tx.drop(part)
    return [part.area for part in sorted(parts, key=lambda part: part.sector)]


def _explored_with(vision: Vision, seen: Area) -> Ground:
    """The explored ground with a new view added. Past the limit of corners, the farthest sectors are forgotten."""
    ground = vision.explored.grown_by(seen, _LEAST_GAIN)
    corners = sum(map(areas.corners_at_most, ground.parts))
    if corners <= MAX_EXPLORED_CORNERS or not (eyes := vision.eyes()):
        return ground

    def distance(sector: Sector) -> float:
        return min(math.dist(sector, ground.sectors.at(*eye.point)) for eye in eyes)

    forgotten = []
    for sector in sorted(ground.sectors.all, key=distance, reverse=True):
        # Well below the limit, so that the next steps do not each pay for this.
        if corners > MAX_EXPLORED_CORNERS * 3 // 4:
            corners -= areas.corners_at_most(ground.part(sector))
            forgotten.append((sector, ""))
    return ground.with_parts(forgotten).grown_by(seen, _LEAST_GAIN)
