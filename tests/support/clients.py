"""Seats at a real server, as a program would hold them."""

import json
import secrets
from contextlib import contextmanager

import httpx
from sqlalchemy import MetaData
from websockets.sync.client import connect

from app.storage.engine import open_engine
from app.storage.schema import derived_tables
from tests.support.databases import empty_database
from tests.support.server import HOST_KEY, Server

PATIENCE = 20


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def command(kind, /, **fields):
    return {"id": secrets.token_hex(8), "type": kind, **fields}


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refusal(response, status):
    """The reason, which must be one readable line."""
    detail = answer(response, status)["detail"]
    assert isinstance(detail, str)
    assert 0 < len(detail) < 1_000
    return detail


class Site(Server):
    """A server, with a client that keeps no cookies and a view of its database."""

    def __enter__(self):
        self.http = self.browser(accept="*/*")
        self.http.event_hooks["response"].append(lambda response: self.http.cookies.clear())
        self.database = open_engine(self.settings["database_url"])
        return super().__enter__()

    def __exit__(self, *exception):
        self.http.close()
        self.database.dispose()
        super().__exit__(*exception)

    def browser(self, accept="text/html"):
        # Plain HTTP only, so no time goes into loading certificates.
        return httpx.Client(
            base_url=self.url, headers={"Accept": accept}, timeout=PATIENCE, verify=False, trust_env=False
        )

    def found(self, system="fast", name="Sherwood"):
        body = {"name": name, "system": system, "gm_name": "Gwen"}
        return Client(self, **answer(self.http.post("/api/campaigns", json=body, headers=bearer(HOST_KEY)), 201))

    def connect(self, path, headers, **options):
        url = self.url.replace("http", "ws", 1) + path
        return connect(url, additional_headers=headers, proxy=None, **{"max_queue": None} | options)

    def dump(self, index=False):
        """Every row of every table, as text. Reading the story writes the log's index, so that must be asked for."""
        left_out = () if index else [table.name for table in derived_tables()]
        tables = MetaData()
        with self.database.connect() as connection:
            tables.reflect(connection)
            wanted = [table for table in tables.sorted_tables if table.name not in left_out]
            return {f"{t.name} {row._asdict()}" for t in wanted for row in connection.execute(t.select())}


@contextmanager
def serving(kind, folder, **settings):
    with empty_database(kind, folder) as url, Site(folder, database_url=url, **settings) as site:
        yield site


class Client:
    def __init__(self, site, campaign_id, token, invite=None):
        self.site, self.campaign_id, self.token, self.invite = site, campaign_id, token, invite
        self.path = f"/api/campaigns/{campaign_id}"
        self.page = f"/tables/{campaign_id}"
        self.headers = {}
        """Sent with its commands, its reads and its sockets."""

    def guest(self, name):
        joined = self.site.http.post("/api/join", json={"invite": self.invite, "name": name})
        return Client(self.site, **answer(joined, 201))

    def get(self, path="", **params):
        return self.site.http.get(self.path + path, params=params, headers=bearer(self.token) | self.headers)

    def post(self, body, **headers):
        """A command, or the exact text to send."""
        headers |= bearer(self.token) | self.headers | {"Content-Type": "application/json"}
        content = json.dumps(body) if isinstance(body, dict) else body
        return self.site.http.post(f"{self.path}/commands", content=content, headers=headers)

    def attempt(self, kind, /, **fields):
        return self.post(command(kind, **fields))

    def do(self, kind, /, **fields):
        return answer(self.attempt(kind, **fields))

    def add(self, name, **fields):
        return self.do("add_character", name=name, **fields)["character_id"]

    def view(self):
        return answer(self.get())

    def log(self):
        return answer(self.get("/log", limit=500))["entries"]

    def texts(self):
        return [entry["text"] for entry in self.log()]

    @property
    def seat(self):
        return self.view()["you"]["id"]

    @contextmanager
    def socket(self, **options):
        with self.site.connect(f"{self.path}/events", bearer(self.token) | self.headers, **options) as connection:
            yield Socket(connection)

    @contextmanager
    def page_socket(self, query=""):
        cookie = {"Cookie": f"storytable_seat_{self.campaign_id}={self.token}"}
        with self.site.connect(f"{self.page}/socket{query}", cookie | self.headers) as connection:
            yield Socket(connection)


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.first = self.receive()

    def receive(self):
        text = self.connection.recv(PATIENCE)
        return json.loads(text) if text.startswith("{") else {"html": text}

    def send(self, body):
        self.connection.send(json.dumps(body) if isinstance(body, dict) else body)

    def until(self, *keys):
        """The frames up to and including the first that has one of these keys."""
        frames = [self.receive()]
        while not frames[-1].keys() & set(keys):
            frames.append(self.receive())
        return frames

    def reply(self):
        return self.until("ack", "refused", "retry")[-1]

    def ask(self, body):
        self.send(body)
        return self.reply()

    def drain(self):
        """All that was pushed so far, since a pong follows it."""
        self.send({"type": "ping"})
        return self.until("pong")[:-1]
