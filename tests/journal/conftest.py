import pytest

from app.systems import SYSTEMS
from tests.support.sitting import Sitting


@pytest.fixture
def game():
    return Sitting(SYSTEMS["fast"])
