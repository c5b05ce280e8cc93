"""The short guide to the safety tools."""

from fastapi import APIRouter, Response

from app.web import Seated, TheSite

router = APIRouter(include_in_schema=False)


@router.get("/tables/{campaign_id}/safety")
async def guide(site: TheSite, _seated: Seated) -> Response:
    return site.pages.response("safety/guide.html")
