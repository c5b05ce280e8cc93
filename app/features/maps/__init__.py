"""Scenes and what stands on them: tokens, walls, lights, drawings and fog."""

from app.engine import Feature, Seat
from app.features.maps import after_action, undo, validation
from app.features.maps.commands import building, drawing, imports, painting, scenes, tokens
from app.features.maps.contents import DRAWINGS
from app.features.maps.folders import SCENE_FOLDERS, SceneFolder
from app.features.maps.model import (
    DarkSight,
    DoorsAndLights,
    Drawing,
    Explored,
    Paint,
    Scene,
    ShownScene,
    Sight,
    Token,
    Walls,
    Whereabouts,
)
from app.features.maps.routes import blocks, tiles, uploads
from app.features.maps.signals import SIGNALS
from app.features.maps.views.feed import OpenMap
from app.features.maps.views.fog import PAINTED
from app.features.maps.views.items import ON_A_SCENE
from app.features.maps.views.known_walls import KNOWN_WALLS
from app.features.maps.views.scenes import SCENES, SHOWING

FEATURE = Feature(
    records=[
        Scene,
        ShownScene,
        Token,
        Drawing,
        Walls,
        DoorsAndLights,
        Paint,
        Sight,
        Explored,
        Whereabouts,
        DarkSight,
        SceneFolder,
    ],
    commands=[scenes, tokens, building, drawing, painting, imports],
    routes=[uploads.router, tiles.router, blocks.router, uploads.page_router],
    extensions=[*PAINTED, KNOWN_WALLS, *ON_A_SCENE, DRAWINGS, SCENE_FOLDERS],
    on_delete={Seat: after_action.drop_seat},
    on_join=after_action.on_join,
    check_import=validation.check_import,
    after_command=after_action.after_command,
    may_undo=undo.may_undo,
    check_undo=undo.check_undo,
    views=[SHOWING, SCENES],
    signals=SIGNALS,
    subscriptions=[OpenMap],
    undo_depends_on={Token: ["hidden"], ShownScene: ["scene"], Whereabouts: ["scene"]},
)
