"""Whatever fails, the server's output holds no token, invite, key, password or anything that someone typed."""

import sys
import time
from contextlib import ExitStack, suppress

import pytest
from sqlalchemy import make_url
from websockets.exceptions import InvalidStatus

from tests.guards.story import Story
from tests.support.clients import Site, bearer, command
from tests.support.server import HOST_KEY
from tests.support.uploads import upload

WORDS, PASSWORD = "Rumpelstiltskin", "open-sesame"


class Failing(Site):
    program = (sys.executable, "-m", "tests.guards.failing_server")

    def wait_for(self, words):
        deadline = time.monotonic() + 30
        while words not in self.output:
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)


def run(site, *statements):
    with site.database.begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_failures_are_logged_without_what_they_were_about(database_url, tmp_path):
    url = make_url(database_url)
    # A server that trusts its local users takes any password.
    url = url.set(password=url.password or PASSWORD)
    site = Failing(tmp_path, database_url=url.render_as_string(hide_password=False))
    with ExitStack() as stack:
        # Its own exit would object to the tracebacks.
        for ending in (site.__enter__().kill, site.database.dispose, site.http.close):
            stack.callback(ending)
        site.wait_for("Ctrl+C")
        # The host's link is printed once, on purpose.
        greeting, story = site.output, Story(site, words=WORDS)
        gm, secrets = story.gm, [story.gm.token, story.owner.token, story.display.token, story.invite, HOST_KEY]
        with gm.socket() as socket:
            assert socket.ask(command("say", text=f"{WORDS} at once"))["status"] == 500
        assert gm.post(command("say", text=f"{WORDS} at once"), Connection="close").status_code == 500
        gm.do("say", text=f"{WORDS} later")
        site.wait_for("Exception in callback")
        upload(gm, story.picture_file[:60] + WORDS.encode(), WORDS)
        # Postgres quotes the whole row that it refuses.
        run(site, "ALTER TABLE entries ADD CHECK (false) NOT VALID")
        assert gm.attempt("say", text=WORDS).status_code == 503
        run(site, "ALTER TABLE campaigns RENAME TO gone", "ALTER TABLE seats RENAME TO left_too")
        assert gm.attempt("say", text=WORDS).status_code == 503
        for secret in secrets:
            for path in ("join", "seat", "display", "host"):
                site.http.get(f"/{path}/{secret}", headers=bearer(secret))
            with suppress(InvalidStatus), site.connect(f"/display/{secret}/socket", {}):
                pass
        site.wait_for("The database is not answering")
        output = site.output.removeprefix(greeting)
    assert output.count("failing_server.py") >= 2, "It still says where"
    assert output.count("\nKeyError") == 2, "And what"
    assert [secret for secret in (*secrets, WORDS, url.password or PASSWORD) if secret in output] == []
    assert (url.password or PASSWORD) not in greeting
