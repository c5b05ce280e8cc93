"""The table page's style sheets and icons as one file, since each request costs a phone a round trip.

It has every sheet in `static/css/table/`. The sheets beside that folder are linked by the templates that need them.
"""

import re
from functools import cache
from urllib.parse import quote

from fastapi import APIRouter, Response

from app.folders import STATIC
from app.web.pages import static_path

router = APIRouter()


@router.api_route(f"{static_path()}/css/table-page.css", methods=["GET", "HEAD"])
def styles() -> Response:
    return Response(_joined(), media_type="text/css")


@cache
def _joined() -> str:
    sheets = [STATIC / "css/base.css", STATIC / "css/table.css", *sorted(STATIC.glob("css/table/*.css"))]
    css = "".join(sheet.read_text("utf-8") for sheet in sheets)
    return re.sub(r'url\("(?:\.\./)+([^"]+\.svg)"\)', _inline_icon, css)


def _inline_icon(link: re.Match[str]) -> str:
    icon = " ".join((STATIC / link[1]).read_text("utf-8").replace('"', "'").split())
    return 'url("data:image/svg+xml,{}")'.format(quote(icon, safe=" '=:/.,"))
