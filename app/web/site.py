"""What every route needs: the tables, the settings, and who is asking."""

import asyncio
import time
from collections.abc import Coroutine, Iterable, Sequence
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.responses import RedirectResponse
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from pydantic import BaseModel, TypeAdapter

from app.engine import Features, Seat, XCard
from app.engine.commands import one_of
from app.engine.messages import Signal, Subscription
from app.i18n import _
from app.realtime import Hub, Room, SignedOut, Snapshot
from app.realtime.transfers import Transfers
from app.rules import BaseCommand, Forbidden, Id, System
from app.rules.package import GamePackage
from app.settings import Settings
from app.storage.export.unpacking import Capacity
from app.web.guesses import Guesses
from app.web.host import Host, NotHost, cookie_key
from app.web.html_encoder import HtmlEncoder, Reach
from app.web.languages import answer_in, language_of
from app.web.pages import Pages
from app.web.sharing import Sharing, SharingView
from app.web.uplink import Uplink

SEAT_COOKIE = "storytable_seat_"
# The longest that browsers allow. Every visit to a table renews its cookie.
COOKIE_SECONDS = 400 * 24 * 3600
DRAIN_SECONDS = 5


class Ping(BaseModel):
    """Browsers cannot see the protocol's own pings, and need to notice a dead line."""

    type: Literal["ping"]


SocketMessage = BaseCommand | XCard | Ping | Subscription | Signal


def socket_messages(features: Features, systems: Iterable[System]) -> list[type[BaseModel]]:
    return [*features.commands(systems), Ping, *features.subscriptions, *features.signals]


class RunningCommands:
    """The tasks of commands from sockets. A command runs to its end even if its socket closes meanwhile."""

    def __init__(self) -> None:
        self.draining = False
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, command: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(command))
        task.add_done_callback(self._tasks.discard)

    async def drain(self) -> None:
        """Before a shutdown: wait for the running commands. From now on, sockets answer new ones with `retry`."""
        self.draining = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=DRAIN_SECONDS)
            # For the last answers to be written.
            await asyncio.sleep(0.1)


class Site:
    def __init__(self, hub: Hub, settings: Settings, host_key: str, packages: Sequence[GamePackage] = ()) -> None:
        self.hub = hub
        self.settings = settings
        self.root = settings.root_path
        self.transfers = Transfers(hub, Capacity(settings.max_import_bytes, settings.max_stored_bytes))
        self.pages = Pages(self.root, hub.features, packages)
        messages = socket_messages(hub.features, hub.systems.values())
        self.messages: TypeAdapter[SocketMessage] = TypeAdapter(one_of(messages))
        self.guesses = Guesses(settings.guesses_per_minute if settings.commands_per_second else 0)
        self.uplink = Uplink(settings.uplink_kbits)
        self.socket_commands = RunningCommands()
        self.host, self.sharing = Host(host_key, self.guesses), Sharing(hub, settings)

    def is_host(self, request: HTTPConnection) -> bool:
        key = _bearer(request) or cookie_key(request)
        return bool(key) and self.host.tries_key(request, key)

    async def invited(self, request: HTTPConnection, invite: str) -> Room:
        with self.guesses.at("invite", request, invite):
            return await self.hub.invited(invite)

    def may_create_campaign(self, request: HTTPConnection) -> bool:
        return self.settings.open_hosting or self.is_host(request)

    def require_host(self, request: HTTPConnection) -> None:
        if not self.is_host(request):
            raise NotHost

    def require_may_create_campaign(self, request: HTTPConnection) -> None:
        if not self.may_create_campaign(request):
            raise NotHost

    def token(self, request: HTTPConnection, campaign_id: str) -> str | None:
        return _bearer(request) or request.cookies.get(SEAT_COOKIE + campaign_id)

    def tokens(self, request: HTTPConnection) -> list[str]:
        return [token for name, token in request.cookies.items() if name.startswith(SEAT_COOKIE)]

    async def seat(self, request: HTTPConnection, campaign_id: str) -> tuple[Room, Seat]:
        """From here on, the request is answered in the seat's language."""
        # A command's commit finds out whether the table is behind, and a tap must not wait for that check.
        is_command = request.scope["path"].endswith("/commands")
        room, seat = await self.hub.seat(campaign_id, self.token(request, campaign_id), fresh=not is_command)
        await answer_in(language_of(request, seat))
        return room, seat

    async def display_seat(self, token: str) -> tuple[Room, Seat]:
        for listing in await self.hub.seats_held([token]):
            room, seat = await self.hub.seat(listing.campaign_id, token)
            if seat.display:
                return room, seat
        raise SignedOut(_("This display link no longer works. Ask the GM for a new one."))

    def base(self, request: HTTPConnection) -> str:
        """The start of a link that is meant for other people or devices."""
        public = self.settings.public_origin or self.sharing.tunnel.status.address
        return (public or request.headers.get("origin") or _origin(request)) + self.root

    def sharing_view(self, request: HTTPConnection) -> SharingView | None:
        """None where the server cannot be shared."""
        if self.settings.obstacle_to_sharing:
            return None
        return SharingView(self.sharing.tunnel.status, self.host.has_cookie(request))

    def encoder(self, request: HTTPConnection) -> HtmlEncoder:
        return HtmlEncoder(self.pages, lambda: Reach(self.base(request), self.sharing_view(request)))

    def table_page(self, request: HTTPConnection, snapshot: Snapshot, socket: str, probe: str) -> Response:
        """`probe` is an address that tells the page, when its socket fails, whether it still has a seat."""
        values = {"max_bytes": self.settings.max_request_bytes, "now": time.time(), **self.hub.features.page_values}
        values |= {"view": snapshot.view, "table": self.encoder(request).table(snapshot)}
        return self.pages.response("table/page.html", socket=socket, probe=probe, **values)

    def redirect(self, path: str) -> Response:
        return RedirectResponse(self.root + path, 303)

    def remember(self, request: HTTPConnection, response: Response, name: str, value: str) -> Response:
        """Set a lasting cookie."""
        secure = _origin(request).startswith("https:") or self.settings.public_origin == f"https://{host_of(request)}"
        # Lax, and not Strict, so that a link from a chat program lands in the seat.
        response.set_cookie(
            name,
            quote(value, safe=""),
            COOKIE_SECONDS,
            path=self.root or "/",
            secure=secure,
            httponly=True,
            samesite="lax",
        )
        return response

    def to_table(self, request: HTTPConnection, campaign_id: str, token: str) -> Response:
        return self.remember(request, self.redirect(f"/tables/{campaign_id}"), SEAT_COOKIE + campaign_id, token)


def host_of(request: HTTPConnection) -> str:
    """The host that the browser asked for. A page on another site cannot set these headers."""
    return _forwarded(request, "host") or request.headers.get("host", "")


def _origin(request: HTTPConnection) -> str:
    secure = (_forwarded(request, "proto") or request.scope["scheme"]) in ("https", "wss")
    return f"{'https' if secure else 'http'}://{host_of(request)}"


def _forwarded(request: HTTPConnection, what: str) -> str:
    return request.headers.get(f"x-forwarded-{what}", "").partition(",")[0].strip()


def _bearer(request: HTTPConnection) -> str | None:
    scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
    return token if scheme.lower() == "bearer" else None


async def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]

# This only declares the header to OpenAPI. `Site` reads the token itself, since it may come in a cookie or to a socket.
BEARER = Depends(HTTPBearer(auto_error=False))


async def _seated(request: Request, campaign_id: Id, _declared: object = BEARER) -> tuple[Room, Seat]:
    return await (await site_of(request)).seat(request, campaign_id)


Seated = Annotated[tuple[Room, Seat], Depends(_seated)]


def only_gms(refusal: str) -> Any:
    """A dependency like `Seated`, for routes that refuse players with this sentence."""

    async def as_gm(seated: Seated) -> tuple[Room, Seat]:
        if not seated[1].gm:
            raise Forbidden(refusal)
        return seated

    return Depends(as_gm)
