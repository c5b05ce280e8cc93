"""Whatever stops the server from starting gets one clear line."""

import os
import shutil
import socket
import subprocess

import psycopg
import pytest
from sqlalchemy import make_url

from app.folders import MIGRATIONS
from app.storage.engine import open_engine
from app.storage.migrate import migrate
from tests.support.server import STORYTABLE, Server, environment, free_port

pytestmark = pytest.mark.unmigrated
only_postgres = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


@pytest.fixture
def refusal(tmp_path):
    def run(*options, status=1, wrapper=(), **settings):
        ended = subprocess.run(
            [*wrapper, *STORYTABLE, "serve", *options],
            env=environment(**{"data_dir": tmp_path / "data", "port": 0} | settings),
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (status, "", 1), ended.stderr
        return ended.stderr

    return run


@pytest.fixture
def bound_by_permissions():
    """What to run a command through so that file permissions hold for it, which for root they do not."""
    if os.name != "posix" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("File permissions cannot be made to hold here")
    return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []


def prepare(url, *statements):
    engine = open_engine(url)
    migrate(engine, MIGRATIONS)
    with engine.begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
    engine.dispose()


def test_a_taken_port(refusal):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(port=port)


def test_a_host_that_is_no_address(refusal):
    assert "expected an address such as 127.0.0.1" in refusal(host="127..1")


@pytest.mark.parametrize("url", ["postgresql://robin:hunter2@{}/game", "postgres://robin@{}/game?password=hunter2"])
def test_an_unreachable_database_is_named_without_its_password(refusal, url):
    address = f"127.0.0.1:{free_port()}"
    line = refusal(database_url=url.format(address))
    assert "Cannot use the database at postgresql://robin" in line
    assert f"{address}/game" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("robin:hunter2", "Expected postgresql://"),
        ("postgresql://robin:hunter2/game", "Expected postgresql://"),
        ("postgresql://robin:hunter2@127.0.0.1/game?port=many", "Expected postgresql://"),
        ("postgresql://robin:my@hunter2@127.0.0.1/game", "write @ as %40"),
        ("mysql://robin:hunter2@127.0.0.1/game", "not supported"),
        ("sqlite://", "not supported"),
    ],
)
def test_a_malformed_url(refusal, url, advice):
    line = refusal("--database-url", url)
    assert advice in line
    assert "hunter2" not in line


def test_a_file_that_is_no_database_is_left_alone(refusal, tmp_path):
    file, words = tmp_path / "storytable.db", "Session notes\n" * 100
    file.write_text(words)
    assert f"{file}: file is not a database" in refusal(data_dir=tmp_path)
    assert file.read_text() == words


def test_a_file_where_the_data_folder_should_be(refusal, tmp_path):
    (tmp_path / "data").touch()
    assert f"Cannot use the data folder {tmp_path / 'data'}" in refusal()


def test_an_unwritable_data_folder(refusal, tmp_path, bound_by_permissions):
    (tmp_path / "data").mkdir(mode=0o500)
    line = refusal(wrapper=bound_by_permissions)
    assert f"Cannot use the data folder {tmp_path / 'data'}: Permission denied" in line


@pytest.mark.skipif(os.name != "posix", reason="Windows does not look users up")
def test_a_home_folder_that_cannot_be_found(refusal):
    assert "Cannot find the home folder" in refusal(data_dir="~no-such-user/data")


def test_a_read_only_database(refusal, tmp_path, bound_by_permissions):
    prepare(f"sqlite:///{tmp_path / 'storytable.db'}")
    (tmp_path / "storytable.db").chmod(0o400)
    assert "readonly database" in refusal(data_dir=tmp_path, wrapper=bound_by_permissions)


@pytest.mark.parametrize(
    ("options", "settings", "start"),
    [
        (["--port", "70000"], {}, "--port must be at most 65,535."),
        (["--root-path", "/a/../b"], {}, "--root-path: Expected a plain path"),
        (["--public-url", "table.test"], {}, "--public-url must be a web address"),
        ([], {"public_url": "https://table.test/a b"}, "STORYTABLE_PUBLIC_URL: Expected a plain path"),
        ([], {"max_seats": "many"}, "STORYTABLE_MAX_SEATS must be a whole number"),
    ],
)
def test_a_bad_setting_is_named_as_it_was_given(refusal, options, settings, start):
    assert refusal(*options, status=2, **settings).startswith(f"Error: {start}")


def test_a_newer_schema(refusal, database_url):
    prepare(database_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "schema 9999, which is newer than this Storytable" in refusal(database_url=database_url)


@only_postgres
def test_a_database_that_cannot_hold_every_name(refusal, database_url):
    name = make_url(database_url).database
    with psycopg.connect(os.environ["TEST_POSTGRES_URL"], autocommit=True) as admin:
        admin.execute(f"DROP DATABASE {name}")
        admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'")
    assert "its encoding is SQL_ASCII" in refusal(database_url=database_url)


def test_a_second_server_on_one_sqlite_file_is_told_of_the_first(refusal, tmp_path):
    with Server(tmp_path) as first:
        (tmp_path / "link.db").symlink_to(tmp_path / "data" / "storytable.db")
        for line in (refusal(), refusal(port=first.port), refusal(database_url=f"sqlite:///{tmp_path / 'link.db'}")):
            assert f"process {first.process.pid}, at {first.url}" in line
    # The first was killed, and had no chance to let go.
    with Server(tmp_path):
        pass
