"""Campaigns that travel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from app.web.campaigns import api, pages


@asynccontextmanager
async def _portering(app: FastAPI) -> AsyncIterator[None]:
    async with api.porter_of(app.state.site).running():
        yield


router = APIRouter(lifespan=_portering)
router.include_router(api.router)
router.include_router(pages.router, include_in_schema=False)
