"""Areas of effect on a map: aiming one, finding whom it catches, and leaving it there."""

from dataclasses import replace

from app.engine import Feature
from app.features.areas import commands, undo
from app.features.areas.model import AreaOfEffect
from app.features.areas.signals import Aiming
from app.features.areas.views import AREAS
from app.features.maps.contents import SceneContent

FEATURE = Feature(
    records=[AreaOfEffect],
    commands=[commands],
    signals=[Aiming],
    extensions=[
        AREAS,
        SceneContent(AreaOfEffect, lambda a, by: replace(a, x=a.x * by, y=a.y * by, reach=a.reach * by)),
    ],
    may_undo=undo.may_undo,
    undo_depends_on={AreaOfEffect: ["hidden"]},
)
