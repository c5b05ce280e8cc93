import pytest

from tests.custom.games import CustomTable


@pytest.fixture
def table():
    """Lanterns, with Ann's hero Robin and the opponent Wolf."""
    table = CustomTable()
    table.add("Ann", "Robin")
    table.add_opponents("Wolf")
    return table
