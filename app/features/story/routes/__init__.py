"""The routes of the story so far."""

from fastapi import APIRouter

from app.features.story.routes import api, panel

router = APIRouter()
router.include_router(api.router)
router.include_router(panel.router, include_in_schema=False)
