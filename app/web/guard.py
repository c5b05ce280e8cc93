"""What applies to every request: the root path, a language, no cross-site actions, a size limit, headers and errors."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.i18n import _
from app.rules import Refusal, refusal_for
from app.storage.errors import DiskFull, Unavailable
from app.web.languages import answer_in, language_of
from app.web.responses import Json
from app.web.site import Site, host_of, site_of
from app.web.uploads import BodyLimit, too_large

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "media-src 'self'; manifest-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    # With `no-referrer`, browsers send `Origin: null` even on our own forms.
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
CROSS_SITE = _("That came from another site, so it was refused. Behind a proxy, pass on Host or set --public-url.")
# By whether the disk is full, and whether the request was a command.
_UNAVAILABLE = {
    (False, False): _("The database is not answering. Try again."),
    (True, False): _("The server’s disk is full. Try again."),
    (False, True): _(
        "The database is not answering, so this may or may not have been stored. Try again with the same id."
    ),
    (True, True): _("The server’s disk is full, so this may or may not have been stored. Try again with the same id."),
}
# Starlette's own wording, marked so that it is translated.
_STARLETTES = {str(text): text for text in (_("Not Found"), _("Method Not Allowed"))}


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        self._add_root_path(scope)
        request = HTTPConnection(scope)
        await answer_in(language_of(request))
        if scope["type"] == "websocket":
            if self._is_cross_site(request):
                return await send({"type": "websocket.close"})
            # A socket's frames go straight to the server, since each layer on the way would add to the cost of each.
            request.state.send = send
            return await self._app(scope, receive, send)
        limit = BodyLimit(receive, request.headers.get("content-length", ""), self._site.settings.max_request_bytes)
        request.state.body_limit = limit
        app = self._refusal(request, limit) or self._app
        return await app(scope, limit.receive, self._with_headers(scope, send))

    def _add_root_path(self, scope: Scope) -> None:
        """Some proxies strip the root path and some keep it."""
        root = scope["root_path"] = self._site.root
        if scope["path"] == root:
            scope["path"] += "/"
        elif not scope["path"].startswith(root + "/"):
            scope["path"] = root + scope["path"]

    def _refusal(self, request: HTTPConnection, limit: BodyLimit) -> Json | None:
        if request.scope["method"] in ("GET", "HEAD"):
            return None
        if self._is_cross_site(request):
            return Json({"detail": CROSS_SITE}, 403)
        # The route of an upload sets its own limit.
        may_be_upload = request.headers.get("content-type", "").lower().startswith("multipart/")
        if limit.declared > limit.max_bytes and not may_be_upload:
            return Json({"detail": too_large(limit.max_bytes).detail}, 413)
        return None

    def _is_cross_site(self, request: HTTPConnection) -> bool:
        # Over plain HTTP, and on sockets, browsers send only Origin. Programs send neither.
        if fetch_site := request.headers.get("sec-fetch-site"):
            return fetch_site not in ("same-origin", "none")
        origin = request.headers.get("origin")
        if origin is None or origin == self._site.settings.public_origin:
            return False
        return origin.partition("://")[2].lower() != host_of(request).lower()

    def _with_headers(self, scope: Scope, send: Send) -> Send:
        static = scope["path"].startswith(self._site.root + self._site.pages.static_path)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "max-age=31536000, immutable" if static and message["status"] < 400 else "no-store"
                message["headers"] = [*message["headers"], *_HEADERS]
                MutableHeaders(scope=message).setdefault("cache-control", caching)
            await send(message)

        return send_with_headers


def add_error_handlers(app: FastAPI) -> None:
    """A refusal is `{"detail"}` for a program, and a page for a person."""

    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> Response:
        return await _response(request, error.status, **error.as_json())

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return await _response(request, 422, **refusal_for(error.errors()).as_json())

    @app.exception_handler(Unavailable)
    async def unavailable(request: Request, error: Unavailable) -> Response:
        is_command = request.scope["path"].endswith("/commands")
        return await _response(request, 503, _UNAVAILABLE[isinstance(error, DiskFull), is_command])

    @app.exception_handler(HTTPException)
    async def failed(request: Request, error: HTTPException) -> Response:
        response = await _response(request, error.status_code, _STARLETTES.get(error.detail, error.detail))
        response.headers.update(error.headers or {})
        return response


async def _response(request: Request, status: int, detail: str, **more: str) -> Response:
    site = await site_of(request)
    is_api = request.scope["path"].startswith(f"{site.root}/api/")
    if not is_api and "text/html" in request.headers.get("accept", ""):
        here = request.scope["path"].removeprefix(site.root) if request.method == "GET" else "/"
        return site.pages.response("problem.html", status, detail=detail, here=here)
    return Json({"detail": detail, **more}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
