import pytest

from tests.support.clients import Site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, database_url=f"sqlite:///{folder / 'storytable.db'}", root_path="/vtt") as site:
        yield site
