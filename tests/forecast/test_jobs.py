"""A forecast works only while somebody waits for it, and is not worked out twice."""

from contextlib import ExitStack

import pytest

from app.features.forecast.routes import jobs
from app.rules import TooFast
from app.systems import SYSTEMS
from tests.forecast.playing import finished, lined_up
from tests.support.sitting import Sitting


async def test_an_abandoned_forecast_stops_and_goes_on_when_it_is_asked_for_again(monkeypatch):
    t = Sitting(SYSTEMS["fast"])
    t.add("Ann", "Robin", example="Robin Hood")
    names = ["Robin", *t.add_opponents("2 x Wolf")]

    async def gone():
        return True

    async def there():
        return False

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "_SLICE_SECONDS", 0)
        assert (await jobs.forecast(lined_up(t, *names), 30, gone))["runs"] == 1
        assert (await jobs.forecast(lined_up(t, *names), 0, there))["runs"] == 2
    jobs._TRIALS.clear()
    whole = await jobs.forecast(lined_up(t, *names), 30, there)
    assert whole == finished(lined_up(t, *names))
    t.do("Ann", "say", text="Well?")
    assert await jobs.forecast(lined_up(t, *names), 30, there) is whole


def test_a_campaign_can_wait_for_only_a_few():
    with ExitStack() as requests:
        for _ in range(jobs.MAX_WAITING):
            requests.enter_context(jobs.waiting("busy"))
        requests.enter_context(jobs.waiting("another"))
        with pytest.raises(TooFast, match="at most 8 forecasts"):
            requests.enter_context(jobs.waiting("busy"))
    with jobs.waiting("busy"):
        pass
