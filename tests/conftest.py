import asyncio
import inspect
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

from tests.support.databases import KINDS, empty_database

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Under nohup, the programs that tests start would ignore a hang-up too. A handler, unlike that, is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path):
    with empty_database(request.param, tmp_path) as url:
        yield url


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs async tests in a thread, since Playwright leaves its own loop running in the main one."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(test(**arguments), 60)).result()
    return True


@pytest.fixture(autouse=True)
def _maintain_only_when_a_test_says(monkeypatch):
    """For hubs in this process. A real server is not touched."""
    monkeypatch.setattr("app.realtime.hub.MAINTENANCE_SECONDS", 3600)
