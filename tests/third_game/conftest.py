"""The real application, with games installed beside it for one test only."""

import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager

import httpx
import pytest

from app.i18n import Event
from app.server import build
from app.settings import Settings
from app.systems.discovery import find_packages
from tests.support.server import HOST_KEY
from tests.third_game.packages import EXAMPLE


@pytest.fixture(scope="session")
def tea(tmp_path_factory):
    """A folder into which the example game has been built and installed."""
    target = tmp_path_factory.mktemp("tea")
    subprocess.run(["uv", "pip", "install", "-q", "--python", sys.executable, "--target", target, EXAMPLE], check=True)
    return target


@pytest.fixture
def finding():
    """Finds the games as a new process would, with these folders on its path."""

    @contextmanager
    def find(*folders):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Event, "by_key", {k: event for k, event in Event.by_key.items() if not k.startswith("tea.")})
            patch.setattr(sys, "path", [*map(str, folders), *sys.path])
            modules = {path.parent.name for folder in folders for path in folder.glob("*/__init__.py")}
            for module in modules:
                patch.delitem(sys.modules, module, raising=False)
            try:
                packages = find_packages()
                patch.setattr("app.server.PACKAGES", packages)
                patch.setattr("app.server.SYSTEMS", {each.id: each.system for each in packages if each.system})
                yield packages
            finally:
                for module in modules:
                    sys.modules.pop(module, None)

    return find


@pytest.fixture
def serving(finding, tmp_path):
    """Each use starts the application afresh on the same database."""

    @asynccontextmanager
    async def serve(*folders):
        with finding(*folders):
            app = build(
                Settings(data_dir=tmp_path / "data", database_url=None, host_key=HOST_KEY, commands_per_second=0)
            )
            transport = httpx.ASGITransport(app, raise_app_exceptions=False)
            client = httpx.AsyncClient(transport=transport, base_url="http://table.test")
            client.hub = app.state.site.hub
            async with app.router.lifespan_context(app), client:
                yield client

    return serve
