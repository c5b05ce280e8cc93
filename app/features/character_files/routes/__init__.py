"""Character files, rosters and printed sheets."""

from fastapi import APIRouter

from app.features.character_files.routes import files, pages, rosters

router = APIRouter()
router.include_router(files.router)
router.include_router(rosters.router)
router.include_router(pages.router, include_in_schema=False)
