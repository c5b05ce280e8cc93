"""Real processes: `--workers`, and a shutdown that drains."""

import signal
from concurrent.futures import ThreadPoolExecutor
from time import monotonic, sleep

import psutil
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from app.server import prepare
from app.settings import Settings
from app.storage import Unusable
from tests.support.clients import Site, command
from tests.support.databases import empty_database


def eventually(condition):
    deadline = monotonic() + 60
    while not condition():
        assert monotonic() < deadline
        sleep(0.05)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def workers_of(site):
    children = filter(is_running, psutil.Process(site.process.pid).children())
    return {child for child in children if "--multiprocessing-fork" in child.cmdline()}


def test_a_dead_worker_is_replaced_and_none_outlives_the_server(postgres, tmp_path):
    with Site(tmp_path, database_url=postgres, workers=2) as site:
        gm = site.found()
        eventually(lambda: len(workers_of(site)) == 2)
        first, second = workers_of(site)
        first.kill()
        eventually(lambda: len(workers_of(site) - {first, second}) == 1)
        second.suspend()
        try:
            # Only the replacement can answer now.
            site.http.close()
            site.http = site.browser()
            gm.do("say", text="Still here")
        finally:
            second.resume()
        assert site.output.count("/host/") == 1
        family = psutil.Process(site.process.pid).children()
        site.kill()
        eventually(lambda: not any(map(is_running, family)))


def test_workers_are_refused_on_sqlite(tmp_path):
    with pytest.raises(Unusable, match="Several workers need Postgres"):
        prepare(Settings(data_dir=tmp_path, database_url=None, workers=2))


def test_machines_that_start_together_migrate_once_and_agree_on_the_host_key(tmp_path):
    with empty_database("postgres", tmp_path) as url, ThreadPoolExecutor() as threads:
        machines = [Settings(database_url=url, data_dir=tmp_path / name, host_key=None) for name in "abc"]
        assert len(set(threads.map(prepare, machines))) == 1


def test_a_shutdown_answers_the_commands_that_it_has_taken(postgres, tmp_path):
    with Site(tmp_path, fresh=True, database_url=postgres) as site, psycopg.connect(postgres) as blocker:
        gm = site.found()
        with gm.socket() as socket:
            blocker.execute("SELECT FROM campaigns WHERE id = %s FOR UPDATE", [gm.campaign_id])
            socket.send(command("say", id="taken", text="Good night"))
            socket.drain()
            site.process.send_signal(signal.SIGTERM)
            eventually(
                lambda: all(each.status != "LISTEN" for each in psutil.Process(site.process.pid).net_connections())
            )
            assert socket.ask(command("say", id="late", text="Too late")) == {"retry": "late"}
            blocker.rollback()
            assert socket.reply() == {"ack": "taken"}
            with pytest.raises(ConnectionClosed, match="1012"):
                socket.reply()
        assert site.process.wait(30) == 0
