"""The whole server in a thread of this process, so that it starts at once and its dice are known."""

import socket
import threading
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

import uvicorn

from app.feature_list import FEATURES
from app.server import build, real_world
from app.settings import Settings
from app.storage import schema
from tests.support.clients import Site

# What the server writes by itself, at any moment.
_CHORES = {table.name for table in (schema.trail, schema.host_keys, *schema.derived_tables())}
_COUNTS = ", ".join(
    f"(SELECT count(*) FROM {name})" for name in schema.metadata_for(FEATURES).tables if name not in _CHORES
)


class Inside(Site):
    output = ""

    def start(self):
        settings, throws = Settings(**self.settings), count()
        # A little over the middle, which fails an ordinary percentile check, and never one tie after another.
        world = replace(real_world(settings), dice=lambda sides: min(sides, sides * 3 // 5 + 1 + next(throws) % 3))
        self.app = build(settings, world)
        self.hub = self.app.state.site.hub
        self._server = uvicorn.Server(uvicorn.Config(self.app, log_config=None, access_log=False))
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        while not self._server.started:
            assert self._thread.is_alive()
            time.sleep(0.01)
        return self

    def kill(self):
        self._server.should_exit = True
        self._thread.join()

    def state(self):
        """Differs after any change: each adds a row, raises a revision or, as a tap does, shows a pause."""
        with self.database.connect() as connection:
            stored = connection.exec_driver_sql(f"SELECT (SELECT sum(revision) FROM campaigns), {_COUNTS}").one()
        return stored, {(room.table.pause, room.table.pause_notes) for room in list(self.hub.rooms.values())}

    @contextmanager
    def unchanged(self):
        before = self.state()
        yield
        assert self.state() == before
