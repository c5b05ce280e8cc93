"""The GM's form to export, rename, archive or delete a campaign, and the host's list of campaigns."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.features.campaigns.routes.api import export
from app.i18n import _
from app.rules import Forbidden, Id
from app.web.site import TheSite

PAGE = 100

router = APIRouter()
# For the page's link, so that a browser shows a refusal as a page.
router.add_api_route("/tables/{campaign_id}/export", export)


@router.get("/tables/{campaign_id}/keeping")
async def keeping(request: Request, site: TheSite, campaign_id: Id) -> Response:
    room, seat = await site.seat(request, campaign_id)
    if not seat.gm:
        raise Forbidden(_("Only the GM can export, rename, archive or delete the campaign."))
    return site.pages.response("campaigns/keeping.html", campaign=room.table.campaign, founder=seat.founder)


@router.get("/campaigns")
async def all_campaigns(request: Request, site: TheSite, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    site.require_host(request)
    campaign_sizes, gms = await site.transfers.campaign_sizes(), defaultdict(list)
    for seat in await site.hub.gm_seats():
        gms[seat.campaign_id].append(seat)
    return site.pages.response(
        "campaigns/all.html",
        campaign_sizes=campaign_sizes[(page - 1) * PAGE : page * PAGE],
        count=len(campaign_sizes),
        total=sum(held.bytes for held in campaign_sizes),
        page=page,
        more=len(campaign_sizes) > page * PAGE,
        gms=gms,
        seated={seat.campaign_id for seat in await site.hub.seats_held(site.tokens(request))},
        systems=site.hub.systems,
        day=lambda at: datetime.fromtimestamp(at, UTC).date(),
    )
