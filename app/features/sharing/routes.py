"""Starting and stopping the tunnel, from the host's page or from a table's."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.rules import Stale
from app.web import Site, TheSite
from app.web.sharing import SharingView

router = APIRouter(prefix="/sharing", include_in_schema=False)


@router.get("")
async def status(request: Request, site: TheSite) -> Response:
    """For the host's page, which has no socket."""
    site.require_host(request)
    return HTMLResponse(
        site.pages.exported("sharing/panel.html", "sharing")(SharingView(site.sharing.tunnel.status, can_change=True))
    )


@router.post("/start")
async def start(request: Request, site: TheSite) -> Response:
    site.require_host(request)
    if obstacle := site.settings.obstacle_to_sharing:
        raise Stale(obstacle)
    site.sharing.tunnel.start()
    return _done(request, site)


@router.post("/stop")
async def stop(request: Request, site: TheSite) -> Response:
    site.require_host(request)
    site.sharing.tunnel.stop()
    return _done(request, site)


def _done(request: Request, site: Site) -> Response:
    """A table's page posts through htmx, and gets the outcome on its socket."""
    return Response(status_code=204) if "hx-request" in request.headers else site.redirect("/")
