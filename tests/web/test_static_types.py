"""Static files have their types whatever the machine says, since browsers refuse a script of another type."""

import mimetypes

import httpx
import pytest

from app import server
from app.folders import STATIC
from app.settings import Settings

TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
ONE_OF_EACH = {file.suffix: file for file in STATIC.rglob("*.*") if file.is_file()}


@pytest.fixture
def wrong_registry():
    """`mimetypes` takes what Windows' registry says in the same way."""
    for suffix in ONE_OF_EACH:
        mimetypes.add_type("application/x-wrong", suffix)
    yield
    mimetypes.init()


async def test_every_kind_of_static_file_has_its_type_on_a_machine_that_says_otherwise(wrong_registry, tmp_path):
    app = server.build(Settings(data_dir=tmp_path, database_url=None))
    base = f"http://table.test{app.state.site.pages.static_path}"
    async with app.router.lifespan_context(app), httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        served = {
            suffix: (await client.get(f"{base}/{file.relative_to(STATIC).as_posix()}")).headers["content-type"]
            for suffix, file in ONE_OF_EACH.items()
        }
    assert {suffix: kind.partition(";")[0] for suffix, kind in served.items()} == TYPES
