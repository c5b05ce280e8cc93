"""The entry modules of the table page, which import the ES modules in `static/js`.

An entry is a list of imports made from the folder's listing, so a feature's `index.js` needs no registering. A browser
runs none of the modules until it has them all, so that no form can be sent before the X-Card's listeners are in place.
"""

from functools import cache
from typing import Literal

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
    return Response("".join(f'import "./{path}";\n' for path in page_modules(entry)), media_type="text/javascript")
