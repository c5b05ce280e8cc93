"""Uploading a scene's picture, and serving its tiles."""

from fastapi import APIRouter

from app.features.maps.routes import importing, panel, tiles

router = APIRouter()
for routes in (importing.router, tiles.router, panel.router):
    router.include_router(routes)
