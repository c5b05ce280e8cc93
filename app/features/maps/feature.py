"""Scenes and what stands on them: tokens, walls, lights, drawings and fog."""

from app.engine import Feature
from app.features.maps import routes, validation
from app.features.maps.commands import building, drawing, painting, scenes, tokens
from app.features.maps.model import DoorsAndLights, Drawing, Paint, Scene, ShownScene, Sight, Token, Walls

FEATURE = Feature(
    records=[Scene, ShownScene, Token, Drawing, Walls, DoorsAndLights, Paint, Sight],
    commands=[scenes, tokens, building, drawing, painting],
    routes=[routes.router],
    check_import=validation.check_import,
)
