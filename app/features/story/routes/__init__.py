"""The story so far: game nights, search, recaps, dice and the download."""

from fastapi import APIRouter

from app.features.story.routes import api as routes
from app.features.story.routes import panel

router = APIRouter()
router.include_router(routes.router)
router.include_router(panel.router, include_in_schema=False)
