"""The table page's style sheets and icons as one file, since each request costs a phone a round trip."""

import re
from functools import cache
from urllib.parse import quote

from fastapi import APIRouter, Response

from app.folders import STATIC
from app.web.pages import static_path

SHEETS = ("base", "table", "toasts", "alerts", "log", "dice", "fight", "desk", "sheet", "safety")

router = APIRouter()


@router.api_route(f"{static_path()}/css/table-page.css", methods=["GET", "HEAD"])
def styles() -> Response:
    return Response(_joined(), media_type="text/css")


@cache
def _joined() -> str:
    sheets = "".join((STATIC / "css" / f"{name}.css").read_text("utf-8") for name in SHEETS)
    return re.sub(r'url\("\.\./([^"]+\.svg)"\)', _inlined, sheets)


def _inlined(link: re.Match[str]) -> str:
    icon = " ".join((STATIC / link[1]).read_text("utf-8").replace('"', "'").split())
    return 'url("data:image/svg+xml,{}")'.format(quote(icon, safe=" '=:/.,"))
