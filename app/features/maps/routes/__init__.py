"""Uploading a scene's picture, and serving its tiles."""

from fastapi import APIRouter

from app.features.maps.routes import panel, tiles, uploads

router = APIRouter()
for routes in (uploads.router, tiles.router, panel.router):
    router.include_router(routes)
