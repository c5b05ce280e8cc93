"""Refusals as `{"detail"}` for programs, and as a page for people."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.i18n import _
from app.rules import Refusal, refusal_for
from app.storage.errors import DiskFull, Unavailable
from app.web.site import site_of

# By whether the disk is full, and whether the request was a command.
_UNAVAILABLE = {
    (False, False): _("The database is not answering. Try again."),
    (True, False): _("The server’s disk is full. Try again."),
    (False, True): _(
        "The database is not answering, so this may or may not have been stored. Try again with the same id."
    ),
    (True, True): _("The server’s disk is full, so this may or may not have been stored. Try again with the same id."),
}


def add_error_handlers(app: FastAPI) -> None:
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
        response = await _response(request, error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response


async def _response(request: Request, status: int, detail: str, **more: str) -> Response:
    site = await site_of(request)
    is_api = request.scope["path"].startswith(f"{site.root}/api/")
    if not is_api and "text/html" in request.headers.get("accept", ""):
        return site.pages.response("problem.html", status, detail=detail)
    return JSONResponse({"detail": detail, **more}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
