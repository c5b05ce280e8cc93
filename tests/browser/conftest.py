import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import Person
from tests.support.chromium import launch
from tests.support.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        # A plain name for this machine, to get what a home network gets: no secure context.
        rules = "--host-resolver-rules=MAP *.test 127.0.0.1"
        yield launch(playwright, rules)


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    """Shared, since each test founds a campaign of its own."""
    with Server(tmp_path_factory.mktemp("server"), commands_per_second=20) as running:
        yield running


@pytest.fixture
def person(chromium):
    """Makes people, each with a browser of their own. None of their pages may log an error."""
    people = []

    def make(name, **options):
        people.append(Person(chromium, name, **options))
        return people[-1]

    yield make
    for each in people:
        # A route's handler may still be running, and would fail in the next test.
        if not each.page.is_closed():
            each.page.unroute_all(behavior="ignoreErrors")
        each.context.close()
    assert [error for each in people for error in each.errors] == []


@pytest.fixture
def gm(server, person):
    return person("Greta").found(server.host_link)


@pytest.fixture
def ann(gm, person):
    return person("Ann").join(gm.invite)
