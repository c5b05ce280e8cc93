"""The table page's script entries and style sheet. They are made from listings of `static`, so nothing is registered.

An entry imports the modules in `js/core` and each feature's `index.js`. A browser runs none of them until it has all,
so no form can be sent before the X-Card's listeners are in place. The style sheet joins those in `css/table` with their
icons, since each request costs a phone a round trip.
"""

import re
from functools import cache
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Response

from app.folders import STATIC

Entry = Literal["table", "display"]

router = APIRouter()


@cache
def page_modules(entry: Entry) -> tuple[str, ...]:
    """The paths in `static/js` that an entry imports. The page preloads them, so that they download side by side."""
    folder = STATIC / "js"
    features = sorted(folder.glob("*/index.js")) if entry == "table" else []
    return tuple(path.relative_to(folder).as_posix() for path in [*sorted(folder.glob("core/*.js")), *features])


@router.api_route("/js/table.js", methods=["GET", "HEAD"])
async def table_entry() -> Response:
    return _entry_module("table")


@router.api_route("/js/display.js", methods=["GET", "HEAD"])
async def display_entry() -> Response:
    return _entry_module("display")


def _entry_module(entry: Entry) -> Response:
    """Its last line runs only if every module has, which is how `safety/check.js` knows."""
    imports = "".join(f'import "./{path}";\n' for path in page_modules(entry))
    return Response(imports + "document.body.dataset.started = true;\n", media_type="text/javascript")


@router.api_route("/css/table-page.css", methods=["GET", "HEAD"])
def styles() -> Response:
    return Response(_joined(), media_type="text/css")


def style_route(path: str, css: bytes) -> APIRouter:
    """For an installed game's style sheet."""
    routes = APIRouter()
    routes.add_api_route(path, lambda: Response(css, media_type="text/css"), methods=["GET", "HEAD"])
    return routes


@cache
def _joined() -> str:
    sheets = [STATIC / "css/base.css", STATIC / "css/table.css", *sorted(STATIC.glob("css/table/*.css"))]
    css = "".join(sheet.read_text("utf-8") for sheet in sheets)
    return re.sub(r'url\("(?:\.\./)+([^"]+\.svg)"\)', _inline_icon, css)


def _inline_icon(link: re.Match[str]) -> str:
    icon = " ".join((STATIC / link[1]).read_text("utf-8").replace('"', "'").split())
    return 'url("data:image/svg+xml,{}")'.format(quote(icon, safe=" '=:/.,"))
