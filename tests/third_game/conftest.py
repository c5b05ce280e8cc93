"""The real application, with the two things that a new game adds to it."""

from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import pytest

from app.folders import TEMPLATES
from app.server import build
from app.settings import Settings
from app.systems import SYSTEMS
from tests.support.server import HOST_KEY
from tests.third_game.tea import TEA


@pytest.fixture
def serving(monkeypatch, tmp_path):
    """Each use starts the application afresh on the same database."""
    monkeypatch.setitem(SYSTEMS, TEA.id, TEA)
    monkeypatch.setattr("app.web.templating.TEMPLATES", [TEMPLATES, Path(__file__).parent / "templates"])

    @asynccontextmanager
    async def serve():
        app = build(Settings(data_dir=tmp_path, database_url=None, host_key=HOST_KEY, commands_per_second=0))
        client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://table.test")
        async with app.router.lifespan_context(app), client:
            yield client

    return serve
