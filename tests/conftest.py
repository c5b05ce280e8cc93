import asyncio
import gc
import inspect
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from app.cli.garbage import collect_garbage_rarely
from app.systems import SYSTEMS
from tests.support.compiled_templates import compile_templates_once
from tests.support.databases import KINDS, empty_database, migrated_database
from tests.support.server import Server
from tests.support.sitting import Sitting
from tests.support.tunnels import StandIns, make_certificate

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
collect_garbage_rarely()
compile_templates_once()
Server.may_fork = sys.platform == "linux"

# Under nohup, the programs that tests start would ignore a hang-up too. A handler, unlike that, is not inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_collection_finish():
    """Spares each full collection of garbage the modules and the tests themselves."""
    gc.freeze()


@pytest.fixture(scope="session")
def template_database(tmp_path_factory):
    """Gives the URL of a migrated database of a kind. Copying that is much quicker than migrating."""
    with ExitStack() as stack:
        yield cache(lambda kind: stack.enter_context(migrated_database(kind, tmp_path_factory.mktemp("template"))))


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path, template_database):
    template = None if request.node.get_closest_marker("unmigrated") else template_database(request.param)
    with empty_database(request.param, tmp_path, template) as url:
        yield url


@pytest.fixture
def url(tmp_path, template_database):
    """For a test to which the kind of database makes no difference."""
    with empty_database("sqlite", tmp_path, template_database("sqlite")) as url:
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


@pytest.fixture(autouse=True, scope="session")
def _no_real_tunnel(tmp_path_factory):
    """Some tests try every route, and must not put a developer's machine on the internet."""
    refusing = StandIns(tmp_path_factory.mktemp("tunnels") / "bin")
    refusing.set(cloudflared="refuses")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(refusing.folder), prepend=os.pathsep)
        yield


@pytest.fixture
def stand_ins(tmp_path, monkeypatch):
    if os.name != "posix":
        pytest.skip("The stand-ins for the tunnels are shell scripts")
    programs = StandIns(tmp_path / "bin")
    make_certificate(programs.folder)
    monkeypatch.setenv("PATH", str(programs.folder))
    return programs


@pytest.fixture
def fast():
    """Robin is Ann's and Marian is Bob's, with 8 hit points each. Nobody has an initiative bonus."""
    game = Sitting(SYSTEMS["fast"])
    game.add("Ann", "Robin", Lore=4)
    game.add("Bob", "Marian", Lore=4)
    game.add("Gwen", "Sheriff", Lore=3)
    game.add("Gwen", "Guard")
    game.add("Gwen", "Assassin", hidden=True)
    return game


@pytest.fixture
def percentile():
    """Oda is Ann's and Sparrow is Bob's."""
    game = Sitting(SYSTEMS["percentile"])
    game.add("Ann", "Oda", Dexterity=50)
    game.add("Bob", "Sparrow", Dexterity=80)
    game.add("Gwen", "Ghoul", Dexterity=60)
    game.add("Gwen", "Shade", hidden=True, Dexterity=99)
    return game


@pytest.fixture(params=["fast", "percentile"])
def fight(request):
    """In each game: A has acted, B is acting, and C and D are waiting."""
    game = request.getfixturevalue(request.param)
    for name in "ABCD":
        game.add("Gwen", name)
    game.do("Gwen", "start_encounter", characters=list("ABCD"))
    game.end_turn()
    return game
