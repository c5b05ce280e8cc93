import pytest

from app.systems.fast import FAST
from app.systems.percentile import PERCENTILE
from tests.areas.range import Range


@pytest.fixture
def fast():
    return Range(FAST)


@pytest.fixture
def percentile():
    return Range(PERCENTILE)


@pytest.fixture(params=[FAST, PERCENTILE], ids=lambda system: system.id)
def either(request):
    return Range(request.param)
