"""The journal."""

from fastapi import APIRouter

from app.web.journal import api, fragments

router = APIRouter()
router.include_router(api.router)
router.include_router(fragments.router)
