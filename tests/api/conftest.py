"""Tests share their servers, and each has a campaign of its own."""

import pytest

from tests.support.clients import serving
from tests.support.databases import KINDS


@pytest.fixture(scope="package", params=KINDS)
def kind_of_database(request):
    return request.param


@pytest.fixture(scope="package")
def site(kind_of_database, tmp_path_factory):
    with serving(kind_of_database, tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture(scope="package")
def public_site(kind_of_database, tmp_path_factory):
    """As a host might set it up for strangers: under /vtt, open to all, and with tight limits."""
    settings = {"root_path": "/vtt", "open_hosting": True, "commands_per_second": 3, "max_seats": 3}
    with serving(kind_of_database, tmp_path_factory.mktemp("public"), **settings) as site:
        yield site


@pytest.fixture
def gm(site):
    return site.found()


@pytest.fixture
def ann(gm):
    return gm.guest("Ann")


@pytest.fixture
def bob(gm):
    return gm.guest("Bob")


@pytest.fixture
def visitor(site):
    with site.browser() as visitor:
        yield visitor
