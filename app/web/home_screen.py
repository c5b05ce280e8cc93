"""A table as an icon on a phone's home screen."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.rules import Id
from app.web.site import TheSite

router = APIRouter()
THEME_COLOUR = "#17352f"


@router.get("/manifest")
async def manifest(request: Request, site: TheSite, campaign_id: Id) -> Response:
    """A private manifest for one seat. It starts at the personal link, since iOS gives the icon its own cookies."""
    room, _seat = await site.seat(request, campaign_id)
    icons = site.root + site.pages.static_path
    manifest = {
        "id": f"{site.root}/tables/{campaign_id}",
        "name": room.table.campaign.name,
        "start_url": f"{site.root}/seat/{site.token(request, campaign_id)}",
        "scope": f"{site.root}/",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            {"src": f"{icons}/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
            for side in (192, 512)
        ],
    }
    return JSONResponse(manifest, media_type="application/manifest+json")
