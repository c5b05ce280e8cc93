import pytest

from tests.campaigns.files import files_of
from tests.campaigns.furnishing import furnish
from tests.support.clients import Site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, database_url=f"sqlite:///{folder / 'storytable.db'}", root_path="/vtt") as site:
        yield site


@pytest.fixture(scope="package")
def furnished(site):
    """Its GM and two players. Tests leave it as it is."""
    return furnish(site)


@pytest.fixture(scope="package")
def sample(furnished):
    """Its export."""
    response = furnished[0].get("/export")
    assert response.status_code == 200
    return response.content


@pytest.fixture(scope="package")
def custom_files(site):
    """The export of one that defines its own game."""
    return files_of(furnish(site, "custom")[0].get("/export").content)


@pytest.fixture
def files(sample):
    return files_of(sample)
