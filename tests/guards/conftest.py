from functools import cache

import pytest

from tests.guards.inside import Inside
from tests.guards.story import Story
from tests.support.databases import empty_database


def _serving(kind, folders):
    folder = folders.mktemp("guards")
    with empty_database(kind, folder) as url, Inside(folder, database_url=url) as site:
        yield site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    yield from _serving("sqlite", tmp_path_factory)


@pytest.fixture(scope="package")
def postgres_site(tmp_path_factory):
    yield from _serving("postgres", tmp_path_factory)


@pytest.fixture(scope="package")
def elsewhere(site):
    """Another table of the same server, for each game."""
    return cache(lambda system: Story(site, system))
