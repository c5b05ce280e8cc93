"""The journal."""

from fastapi import APIRouter

from app.features.journal.routes import api, fragments

router = APIRouter()
router.include_router(api.router)
router.include_router(fragments.router)
