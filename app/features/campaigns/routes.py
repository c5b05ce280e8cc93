"""Exporting, importing, listing and deleting campaigns."""

import hmac
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import IO, Annotated

from babel.dates import format_date
from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from app.engine.seating import lookalike_key
from app.i18n import current_language
from app.realtime import SignedOut, Unplayable, offload
from app.rules import Forbidden, Id, Missing, Refusal, _
from app.web import BEARER, TAKES_A_FILE, Json, Seated, Site, TheSite, saved_as, uploaded
from app.web.api import Founded

PAGE = 100
_CHUNK = 256 * 1024
_TICKET = r"^[0-9A-Za-z]{16,64}$"
# Long, since whoever has the id and the file has the GM's token.
_IMPORT_ID = r"[0-9A-Za-z-]{32,100}"
_ZIP = {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}

api = APIRouter(prefix="/api", tags=["Campaigns"], dependencies=[BEARER])
pages = APIRouter(include_in_schema=False)


async def _export_file(site: TheSite, seated: Seated) -> AsyncIterator[IO[bytes]]:
    """A dependency, so that the file stays open until the response has been sent."""
    room, seat = seated
    async with site.transfers.exported(room.table, seat) as file:
        yield file


# The page links to its own address, where a browser is shown a refusal as a page.
@pages.get("/tables/{campaign_id}/export")
@api.get("/campaigns/{campaign_id}/export", response_class=Response, responses={200: _ZIP})
async def export(seated: Seated, file: Annotated[IO[bytes], Depends(_export_file)]) -> Response:
    """A zip of everything that this GM may see, as it was at one moment."""
    size = file.tell()
    file.seek(0)
    headers = {"content-length": str(size)} | saved_as(seated[0].table.campaign.name, ".storytable.zip", "campaign")
    return StreamingResponse(iter(lambda: file.read(_CHUNK), b""), headers=headers, media_type="application/zip")


@api.post("/campaigns/import", status_code=201, openapi_extra=TAKES_A_FILE)
async def import_campaign(
    request: Request, site: TheSite, ticket: Annotated[str | None, Query(pattern=_TICKET)] = None
) -> Founded:
    """Takes the host key, and an export in `file`. It makes a new campaign, whole or not at all."""
    site.require_may_create_campaign(request)
    async with uploaded(request, site.settings.max_import_bytes) as (file, form):
        token = await offload(_token_for, form["id"], file.file, slow=True) if form.get("id") else None
        campaign_id, token, invite = await site.transfers.import_campaign(file.file, ticket, token)
    return Founded(campaign_id=campaign_id, token=token, invite=invite)


def _token_for(upload_id: object, file: IO[bytes]) -> str:
    """The GM's token for an import with this `id`. Tokens are stored only as hashes, so a repeat must work it out."""
    if not isinstance(upload_id, str) or not re.fullmatch(_IMPORT_ID, upload_id):
        raise Refusal(_("An import’s `id` must be 32 to 100 random letters, digits and hyphens."), field="id")
    digest = hmac.new(upload_id.encode(), digestmod="sha256")
    while chunk := file.read(_CHUNK):
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()[:32]


@api.get("/imports/{ticket}")
async def import_progress(request: Request, site: TheSite, ticket: Annotated[str, Path(pattern=_TICKET)]) -> Json:
    """`done` is from 0 to 1 while the import that was given this `ticket` is being written, and otherwise null."""
    site.require_may_create_campaign(request)
    return Json({"done": await site.transfers.progress(ticket)})


@api.get("/campaigns")
async def list_campaigns(request: Request, site: TheSite) -> Json:
    """Takes the host key. Every campaign on the server, largest first."""
    site.require_host(request)
    return Json({"campaigns": [held._asdict() for held in await site.transfers.campaign_sizes()]})


@api.delete("/campaigns/{campaign_id}", status_code=204)
async def delete_campaign(request: Request, site: TheSite, campaign_id: Id, name: str = "") -> None:
    """For its founder or the host, and for good. `name` must be the campaign's, to show that it is meant."""
    own_name = await _name_if_deletable(request, site, campaign_id)
    if lookalike_key(name) != lookalike_key(own_name):
        raise Refusal(_("To delete it, give its name: {name}", name=own_name))
    await site.transfers.delete(campaign_id)


@pages.get("/tables/{campaign_id}/manage")
async def manage(site: TheSite, seated: Seated) -> Response:
    room, seat = seated
    if not seat.gm:
        raise Forbidden(_("Only the GM can export, rename, archive or delete the campaign."))
    return site.pages.response("campaigns/manage.html", campaign=room.table.campaign, founder=seat.founder)


@pages.get("/campaigns")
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
        day=lambda at: format_date(datetime.fromtimestamp(at, UTC), locale=current_language().locale),
        here="/campaigns",
    )


async def _name_if_deletable(request: Request, site: Site, campaign_id: str) -> str:
    refusal: Refusal
    try:
        own, seat = await site.seat(request, campaign_id)
        if seat.founder:
            return own.table.campaign.name
        refusal = Forbidden(_("Only the GM who founded a campaign, or the host, can delete it."))
    except (SignedOut, Unplayable) as error:
        refusal = error
    if not site.is_host(request):
        raise refusal
    # The campaign is not loaded for this, so the host can delete one whose game is gone.
    if (name := await site.hub.store.campaign_name(campaign_id)) is None:
        raise Missing(_("There is no such campaign."))
    return name
