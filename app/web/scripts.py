"""The table page's own modules as one file, since each request costs a phone a round trip.

Under `table/`, `static/js` is served again with each of these modules standing for that file. So a module that is
loaded later, and imports one of them, gets the one that is already running.
"""

import re
from functools import cache

from fastapi import Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from app.folders import STATIC

# Each after those that it imports. What can wait comes by `data-needs` instead.
MODULES = (
    *("page", "toasts", "outbox", "connection", "announcer", "log", "screen", "needs", "ticks", "forms", "unsent"),
    *("typing", "safety", "toolkit", "commands", "composer", "fields", "sheet", "folds", "filters", "tracker"),
    *("nudges", "keys", "keyboard"),
)
_IMPORT = re.compile(r'^import \{[\w, ]+\} from "\./\w+\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|function) (\w+))", re.MULTILINE)


class Scripts(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC / "js")

    async def get_response(self, path: str, scope: Scope) -> Response:
        if path == "joined.js":
            return Response(_joined(), media_type="text/javascript")
        if path.removesuffix(".js") in MODULES:
            return Response('export * from "./joined.js";\n', media_type="text/javascript")
        return await super().get_response(path, scope)


@cache
def _joined() -> str:
    return "".join(_enclosed((STATIC / "js" / f"{name}.js").read_text("utf-8")) for name in MODULES)


def _enclosed(module: str) -> str:
    """It keeps its private names to itself, and finds those that it imported among what earlier ones exported."""
    names = ", ".join(name for _, name in _EXPORT.findall(module))
    body = _EXPORT.sub(r"\1", _IMPORT.sub("", module))
    return f"export const {{ {names} }} = (() => {{\n{body}\nreturn {{ {names} }};\n}})();\n"
