"""Fog and hindering ground, by brush and by shape."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Seat, Transaction
from app.features.maps.commands.base import OnAScene
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.areas import Geometry, Shape
from app.features.maps.limits import MAX_PAINTED_CORNERS, Points, Radius
from app.features.maps.model import Area, Paint, Scene
from app.rules import Refusal, _


class Stroke(OnAScene):
    shape: Shape = "brush"
    points: Points = Field([])
    radius: Radius = Field(50, description="Of a brush, in pixels.")

    def ground(self, scene: Scene) -> Geometry:
        return areas.shaped(scene, self.shape, grid.paired(self.points), self.radius)


def _painted(area: Area, stroke: Geometry, on: bool) -> Area:
    before = areas.prepared(area)
    if before.covers(stroke) if on else not before.intersects(stroke):
        return area
    after = areas.simplified(before | stroke if on else before - stroke)
    if areas.corners(after) > MAX_PAINTED_CORNERS:
        raise Refusal(
            _(
                "What is painted on a scene can have at most {limit:,} corners. "
                "Paint over some of the detail with a large shape first.",
                limit=MAX_PAINTED_CORNERS,
            )
        )
    return areas.pack(after)


class PaintFog(Stroke):
    """Reveal ground, cover it, or leave it to the tokens' sight again."""

    gm_only = _("Only the GM can paint the fog.")
    label = _("Fog")
    type: Literal["paint_fog"]
    paint: Literal["reveal", "cover", "clear"]

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        paint, stroke = Paint.of(tx.table, scene), self.ground(scene)
        revealed, covered = paint.revealed, paint.covered
        if scene.fog == "off":
            tx.put(replace(scene, fog="brush"))
            # The players see all of it now, so covering a part must leave them the rest.
            revealed = areas.pack(areas.whole(scene)) if self.paint == "cover" else revealed
        if self.paint != "cover" or scene.fog == "sight":
            covered = _painted(covered, stroke, self.paint == "cover")
        tx.put(replace(paint, revealed=_painted(revealed, stroke, self.paint == "reveal"), covered=covered))


class ForgetExplored(OnAScene):
    """Leave the party knowing only what it sees now."""

    gm_only = _("Only the GM can make the party forget.")
    label = _("Forgetting explored ground")
    type: Literal["forget_explored"]

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        paint = Paint.of(tx.table, scene)
        tx.put(replace(paint, era=paint.era + 1))


class PaintHindering(Stroke):
    """Mark ground that takes twice as long to cross."""

    gm_only = _("Only the GM can paint hindering ground.")
    label = _("Hindering ground")
    type: Literal["paint_hindering"]
    erase: bool = False

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        paint = Paint.of(tx.table, scene)
        tx.put(replace(paint, hindering=_painted(paint.hindering, self.ground(scene), not self.erase)))
