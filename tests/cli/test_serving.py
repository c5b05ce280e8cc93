"""Starting and stopping a real server."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from sqlalchemy import event, make_url
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app.storage.engine import open_engine
from tests.support.server import HOST_KEY, STORYTABLE, Server, environment, free_port

pytestmark = pytest.mark.unmigrated
CAMPAIGN = {"name": "The Drowned Bell", "system": "fast", "gm_name": "Robin"}
only_posix = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals and permissions")


@contextmanager
def serving(*options, **settings):
    """Yields the link that the server printed."""
    command = [*STORYTABLE, "serve", *map(str, options)]
    with subprocess.Popen(command, env=environment(**settings), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(line.strip() for line in process.stdout if "/host/" in line)
        finally:
            process.kill()


def makes_a_host(link):
    with httpx.Client(follow_redirects=True, timeout=30) as browser:
        return "Create table" in browser.get(link).text


def found(server):
    answer = httpx.post(f"{server.url}/api/campaigns", json=CAMPAIGN, headers=bearer(HOST_KEY))
    seat = answer.raise_for_status().json()
    return f"{server.url}/api/campaigns/{seat['campaign_id']}", bearer(seat["token"])


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_the_host_key_is_made_once_for_each_data_folder(tmp_path):
    keys = []
    for folder in ("one", "one", "two"):
        with serving(port=0, data_dir=tmp_path / folder) as link:
            base, key = link.split("/host/")
            assert makes_a_host(link)
            assert not makes_a_host(base)
        keys.append(key)
    assert keys[0] == keys[1] != keys[2]
    assert (tmp_path / "one" / "host-key").read_text().strip() == keys[0]


@only_posix
def test_other_users_cannot_read_the_data(tmp_path):
    with serving(port=0, data_dir=tmp_path / "data"):
        assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700
        assert (tmp_path / "data" / "host-key").stat().st_mode & 0o777 == 0o600


def test_a_chosen_host_key_makes_a_working_link(tmp_path):
    with serving(port=0, data_dir=tmp_path, host_key="50% of a/b? é#") as link:
        assert makes_a_host(link)
    assert not (tmp_path / "host-key").exists()


@pytest.mark.parametrize("given_as", ["options", "environment"])
def test_options_and_environment_variables_do_the_same(tmp_path, given_as):
    port = free_port()
    settings = {
        "host": "localhost",
        "port": port,
        "data_dir": tmp_path / "data",
        "database_url": f"sqlite:///{tmp_path / 'other.db'}",
        "root_path": "vtt/",
        "public_url": "https://table.test",
    }
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    with serving(*options) if given_as == "options" else serving(**settings) as link:
        key = (tmp_path / "data" / "host-key").read_text().strip()
        assert link == f"https://table.test/vtt/host/{key}"
        assert makes_a_host(f"http://127.0.0.1:{port}/vtt/host/{key}")
    assert (tmp_path / "other.db").exists()
    assert not (tmp_path / "data" / "storytable.db").exists()


def test_an_option_beats_the_environment_unless_it_is_empty(tmp_path):
    with serving("--root-path=/option", "--host=", root_path="/variable", port=0, data_dir=tmp_path) as link:
        assert link.startswith("http://127.0.0.1:")
        assert "/option/host/" in link


def test_the_public_url_gives_the_root_path(tmp_path):
    with serving(port=0, data_dir=tmp_path, public_url="https://table.test:8443/vtt/", host_key="k") as link:
        assert link == "https://table.test:8443/vtt/host/k"


def test_a_percent_sign_in_the_data_folder(tmp_path):
    folder = tmp_path / "100% fun %41 %(here)s"
    with Server(tmp_path, data_dir=folder) as server:
        found(server)
    assert (folder / "storytable.db").exists()


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_percent_sign_in_the_database_url(tmp_path, database_url):
    url = make_url(database_url).update_query_dict({"application_name": "100%"})
    url = url.set(password=url.password or "50%off")
    with Server(tmp_path, database_url=url.render_as_string(hide_password=False)) as server:
        found(server)


@pytest.mark.parametrize(("written", "meant"), [("50%off", "50%off"), ("a%2540%40", "a%40@")])
def test_the_driver_gets_the_password_that_was_meant(written, meant):
    """A test server may let any password in, so this looks at what would be sent."""
    engine = open_engine(f"postgresql://robin:{written}@127.0.0.1/game")

    @event.listens_for(engine, "do_connect")
    def intercept(dialect, record, arguments, parameters):
        raise LookupError(parameters["password"])

    with pytest.raises(LookupError, match=f"^{meant}$"):
        engine.connect()


@only_posix
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_stopping_with_a_socket_open(tmp_path, database_url, stop):
    with Server(tmp_path, fresh=True, database_url=database_url) as server:
        campaign, seat = found(server)
        greeting = server.output
        with connect(f"{campaign.replace('http', 'ws', 1)}/events", additional_headers=seat) as socket:
            socket.send(json.dumps({"id": "1", "type": "say", "text": "Good night"}))
            while "ack" not in json.loads(socket.recv(30)):
                pass
            server.process.send_signal(signal.Signals[stop])
            assert server.process.wait(30) == 0
            with pytest.raises(ConnectionClosed) as closed:
                list(socket)
        assert closed.value.rcvd.code == 1012, "The socket should be told that the service is restarting"
        assert server.output == greeting
        # After a clean stop, the one file is the whole database.
        assert not (tmp_path / "storytable.db-wal").exists()
        server.start()
        assert httpx.get(f"{campaign}/log", headers=seat).json()["entries"][0]["text"] == "Good night"
