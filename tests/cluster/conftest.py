import pytest

from tests.support.databases import empty_database


@pytest.fixture(scope="package")
def postgres(tmp_path_factory):
    """Shared, since each test founds a campaign of its own."""
    with empty_database("postgres", tmp_path_factory.mktemp("cluster")) as url:
        yield url
