"""Whole campaigns: exporting, importing, listing and deleting them."""

from fastapi import APIRouter

from app.features.campaigns.routes import api, pages

router = APIRouter()
router.include_router(api.router)
router.include_router(pages.router, include_in_schema=False)
