"""A Postgres that would fail only later, in play, is refused at the start."""

import asyncio
import secrets

import psycopg
import pytest
from sqlalchemy import make_url

from app.server import prepare
from app.settings import Settings
from app.storage import Unusable
from tests.faults.proxy import IDLE, Proxy

pytestmark = [pytest.mark.unmigrated, pytest.mark.parametrize("database_url", ["postgres"], indirect=True)]
TERMINATE = b"X\0\0\0\4"


class TransactionPooler(Proxy):
    """Gives each transaction whichever session is free: the one that was used last, or with `rotating` first."""

    def __init__(self, target, rotating):
        super().__init__(target)
        self._rotating, self._signed_in, self._free, self._sessions = rotating, set(), [], {}

    def lets_through(self, link, data, from_server):
        if link not in self._signed_in:
            if from_server and data.endswith(IDLE):
                self._signed_in.add(link)
                self._free.insert(0, link)
            return True
        if from_server:
            client = next(client for client, session in self._sessions.items() if session is link)
            client.client.transport.write(data)
            if data.endswith(IDLE):
                self._free.append(self._sessions.pop(client))
        elif data != TERMINATE:
            if link not in self._sessions:
                self._free = [session for session in self._free if session in self.links]
                self._sessions[link] = self._free.pop(0 if self._rotating else -1)
            self._sessions[link].server.transport.write(data)
        return False


def start(url, folder, workers=1):
    return prepare(Settings(data_dir=folder, database_url=url.render_as_string(hide_password=False), workers=workers))


def through(proxy, url):
    return url.set(host="127.0.0.1", port=proxy.port, query={"sslmode": "disable", "gssencmode": "disable"})


@pytest.mark.parametrize("rotating", [False, True])
async def test_a_pooler_must_pool_by_session(database_url, tmp_path, rotating):
    url = make_url(database_url)
    async with TransactionPooler(url.port, rotating) as pooler, Proxy(url.port) as by_session:
        with pytest.raises(Unusable, match="pools by transaction"):
            await asyncio.to_thread(start, through(pooler, url), tmp_path)
        assert await asyncio.to_thread(start, through(by_session, url), tmp_path)


def test_workers_must_fit_in_max_connections(database_url, tmp_path):
    with psycopg.connect(database_url) as connection:
        most = int(connection.execute("SHOW max_connections").fetchone()[0])
    url, fitting = make_url(database_url), most // 12
    with pytest.raises(Unusable, match=f"need {12 * (fitting + 1)} connections, and max_connections allows {most}"):
        start(url, tmp_path, fitting + 1)
    assert start(url, tmp_path, fitting)


@pytest.mark.parametrize("limited", ["role", "database"])
def test_workers_must_fit_in_the_limit_of_their_role_and_database(database_url, tmp_path, limited):
    url = make_url(database_url).set(username=f"storytable_test_{secrets.token_hex(6)}", password=secrets.token_hex(8))
    with psycopg.connect(database_url, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {url.username} LOGIN PASSWORD '{url.password}'")
        try:
            admin.execute(f"ALTER {limited} {url.username if limited == 'role' else url.database} CONNECTION LIMIT 30")
            with pytest.raises(Unusable, match=f"the {limited}'s CONNECTION LIMIT allows 30. Use --workers 2,"):
                start(url, tmp_path, 3)
        finally:
            admin.execute(f"DROP ROLE {url.username}")
