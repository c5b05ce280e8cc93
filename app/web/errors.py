"""Refusals as `{"detail"}` for programs, and as a page for people."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.realtime import Unavailable
from app.rules import Refusal, refusal_for
from app.web.site import site_of

UNKNOWN_OUTCOME = ", so this may or may not have been stored. Try again with the same id."


def too_large(limit: int) -> str:
    return f"That is too large. This request can have at most {limit:,} bytes."


def handle(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, error: Refusal) -> Response:
        return await _answer(request, error.status, **error.as_json())

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return await _answer(request, 422, **refusal_for(error.errors()).as_json())

    @app.exception_handler(Unavailable)
    async def unavailable(request: Request, error: Unavailable) -> Response:
        is_command = request.scope["path"].endswith("/commands")
        return await _answer(request, 503, error.cause + (UNKNOWN_OUTCOME if is_command else ". Try again."))

    @app.exception_handler(HTTPException)
    async def failed(request: Request, error: HTTPException) -> Response:
        limit = (await site_of(request)).body_limit(request).stated
        response = await _answer(
            request, error.status_code, too_large(limit) if error.status_code == 413 else error.detail
        )
        response.headers.update(error.headers or {})
        return response


async def _answer(request: HTTPConnection, status: int, detail: str, **more: str) -> Response:
    site = await site_of(request)
    is_api = request.scope["path"].startswith(f"{site.root}/api/")
    if not is_api and "text/html" in request.headers.get("accept", ""):
        return site.pages.response("problem.html", status, detail=detail)
    return JSONResponse(
        {"detail": detail, **more},
        status,
        {"WWW-Authenticate": "Bearer"} if status == 401 else None,
    )
