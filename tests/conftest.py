import pytest
from hypothesis import HealthCheck, settings

from tests.support.databases import KINDS, empty_database

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path):
    with empty_database(request.param, tmp_path) as url:
        yield url
