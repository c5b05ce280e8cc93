"""The routes and the middleware, put together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from pydantic_core import to_json

from app.folders import STATIC
from app.realtime import Hub, offload
from app.rules.package import GamePackage
from app.settings import Settings
from app.web import api, assets, table_page
from app.web.compression import Compression
from app.web.guard import Guard, add_error_handlers
from app.web.metrics import Metrics
from app.web.site import Site
from app.web.sockets import socket_routes

# Python takes types from the machine, and some Windows registries call a script text/plain, which no browser runs.
STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}


def create_app(hub: Hub, settings: Settings, host_key: str, packages: Sequence[GamePackage] = ()) -> FastAPI:
    site = Site(hub, settings, host_key, packages)
    metrics, schema_lock = Metrics(hub), asyncio.Lock()

    @asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        async with hub.running(metrics.keep_sampling(), site.transfers.keep_sweeping(), site.sharing.run()):
            yield
            await site.sharing.close()

    app = FastAPI(
        title="Storytable",
        version=version("storytable"),
        description=api.DESCRIPTION,
        openapi_url=None,
        docs_url=None,
        redoc_url=None,
        lifespan=running,
        # A trace of requests would be a record of who tapped the X-Card.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = site
    app.router.routes += socket_routes(site)
    for routes in (
        # Before `api`, whose ids would match words such as `import`.
        *(router for feature in hub.features for router in feature.routes),
        api.router,
        api.command_routes(hub.features, hub.systems.values()),
        metrics.router,
        *map(api.game_routes, hub.systems.values()),
    ):
        app.include_router(routes)
    app.include_router(table_page.router, include_in_schema=False)

    @cache
    def schema() -> bytes:
        return to_json(app.openapi() | ({"servers": [{"url": site.root}]} if site.root else {}))

    @app.api_route("/openapi.json", methods=["GET", "HEAD"], include_in_schema=False)
    async def openapi() -> Response:
        """FastAPI's own route would build the schema on the event loop, which takes a quarter of a second."""
        async with schema_lock:
            return Response(await offload(schema, slow=True), media_type="application/json")

    app.include_router(assets.router, prefix=site.pages.static_path, include_in_schema=False)
    for path, css in site.pages.game_styles.values():
        app.include_router(assets.style_route(path, css), include_in_schema=False)
    for suffix, media_type in STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount(site.pages.static_path, StaticFiles(directory=STATIC))
    add_error_handlers(app)
    app.add_middleware(Compression, static_path=site.root + site.pages.static_path)
    app.add_middleware(Guard, site=site)
    return app
