"""Exporting, importing, listing and deleting campaigns."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import IO, Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from app.engine import Table
from app.engine.seating import name_key
from app.i18n import _
from app.realtime import SignedOut
from app.rules import Forbidden, Id, Missing, Refusal
from app.web.api import Founded
from app.web.responses import Json, saved_as
from app.web.site import BEARER, Seated, Site, TheSite
from app.web.uploads import TAKES_A_FILE, uploaded

_CHUNK = 256 * 1024
_TICKET = r"^[0-9A-Za-z]{16,64}$"
_ZIP = {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}

router = APIRouter(prefix="/api", tags=["Campaigns"], dependencies=[BEARER])


async def _export_file(site: TheSite, seated: Seated) -> AsyncIterator[IO[bytes]]:
    """A dependency, so that the file stays open until the response has been sent."""
    room, seat = seated
    async with site.transfers.exported(room.table, seat) as file:
        yield file


@router.get("/campaigns/{campaign_id}/export", response_class=Response, responses={200: _ZIP})
async def export(seated: Seated, file: Annotated[IO[bytes], Depends(_export_file)]) -> Response:
    """A zip of everything that this GM may see, as it was at one moment."""
    size = file.tell()
    file.seek(0)
    headers = {"content-length": str(size)} | saved_as(seated[0].table.campaign.name, ".storytable.zip", "campaign")
    return StreamingResponse(iter(lambda: file.read(_CHUNK), b""), headers=headers, media_type="application/zip")


@router.post("/campaigns/import", status_code=201, openapi_extra=TAKES_A_FILE)
async def import_campaign(
    request: Request, site: TheSite, ticket: Annotated[str | None, Query(pattern=_TICKET)] = None
) -> Founded:
    """Takes the host key, and an export in `file`. It makes a new campaign, whole or not at all."""
    site.require_may_create_campaign(request)
    async with uploaded(request, site.settings.max_import_bytes) as (file, _form):
        campaign_id, token, invite = await site.transfers.import_campaign(file.file, ticket)
    return Founded(campaign_id=campaign_id, token=token, invite=invite)


@router.get("/imports/{ticket}")
async def import_progress(request: Request, site: TheSite, ticket: Annotated[str, Path(pattern=_TICKET)]) -> Json:
    """`done` is from 0 to 1 while the import that was given this `ticket` is being written, and otherwise null."""
    site.require_may_create_campaign(request)
    return Json({"done": await site.transfers.progress(ticket)})


@router.get("/campaigns")
async def list_campaigns(request: Request, site: TheSite) -> Json:
    """Takes the host key. Every campaign on the server, largest first."""
    site.require_host(request)
    return Json({"campaigns": [held._asdict() for held in await site.transfers.campaign_sizes()]})


@router.delete("/campaigns/{campaign_id}", status_code=204)
async def delete_campaign(request: Request, site: TheSite, campaign_id: Id, name: str = "") -> None:
    """For its founder or the host, and for good. `name` must be the campaign's, to show that it is meant."""
    table = await _deletable(request, site, campaign_id)
    if name_key(name) != name_key(table.campaign.name):
        raise Refusal(_("To delete it, give its name: {name}", name=table.campaign.name))
    await site.transfers.delete(campaign_id)


async def _deletable(request: Request, site: Site, campaign_id: str) -> Table:
    refusal: Refusal = SignedOut()
    with suppress(SignedOut):
        own, seat = await site.seat(request, campaign_id)
        if seat.founder:
            return own.table
        refusal = Forbidden(_("Only the GM who founded a campaign, or the host, can delete it."))
    if not site.is_host(request):
        raise refusal
    if (room := await site.hub.room(campaign_id)) is None:
        raise Missing(_("There is no such campaign."))
    return room.table
