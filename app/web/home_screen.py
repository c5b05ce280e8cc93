"""A table as an icon on a phone's home screen."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.rules import Id
from app.web.site import TheSite

router = APIRouter()
FELT = "#17352f"


@router.get("/manifest")
async def manifest(request: Request, site: TheSite, campaign_id: Id) -> Response:
    """It starts at the personal link, since iOS gives the icon cookies of its own. So it is one seat's, and private."""
    room, _ = await site.seat(request, campaign_id)
    icons = site.root + site.pages.static_path
    described = {
        "id": f"{site.root}/tables/{campaign_id}",
        "name": room.table.campaign.name,
        "start_url": f"{site.root}/seat/{site.token(request, campaign_id)}",
        "scope": f"{site.root}/",
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": [
            {"src": f"{icons}/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
            for side in (192, 512)
        ],
    }
    return JSONResponse(described, media_type="application/manifest+json")
