"""One server, under a root path and with tight limits. Each test has a campaign of its own."""

import pytest

from tests.support.clients import serving

LIMITS = {"max_upload_bytes": 3_000_000, "max_stored_bytes": 12_000_000}


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    with serving("sqlite", folder, root_path="/vtt", **LIMITS) as site:
        yield site


@pytest.fixture
def gm(site):
    return site.found()


@pytest.fixture
def ann(gm):
    return gm.guest("Ann")
