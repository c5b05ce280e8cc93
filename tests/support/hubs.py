"""A hub in this process, with screens to watch it and a database that fails on request."""

import asyncio
import json
import threading
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from unittest.mock import patch

from app.realtime import Connection
from app.server import open_hub, real_world
from app.settings import Settings
from app.web.json_encoder import JSON_ENCODER
from tests.support.clients import command
from tests.support.sitting import COMMAND


@asynccontextmanager
async def running_hub(url, **world):
    settings = Settings(database_url=url, commands_per_second=0)
    hub = open_hub(settings, replace(real_world(settings), **world))
    async with hub.running():
        yield hub


def store_of(hub):
    return hub.store


def engine_of(hub):
    return store_of(hub).database.engine


async def until(condition):
    while not condition():  # noqa: ASYNC110 - nothing signals these conditions
        await asyncio.sleep(0.005)


class Player:
    def __init__(self, hub, campaign_id, token, room, seat):
        self.hub, self.campaign_id, self.token, self.room, self.seat = hub, campaign_id, token, room, seat

    @classmethod
    async def seated(cls, hub, campaign_id, token):
        return cls(hub, campaign_id, token, *await hub.seat(campaign_id, token))

    @classmethod
    async def founding(cls, hub, system="fast"):
        campaign_id, token, _ = await hub.create_campaign("Sherwood", system, "Gwen")
        return await cls.seated(hub, campaign_id, token)

    async def at(self, hub):
        """The same seat, through another hub."""
        return await self.seated(hub, self.campaign_id, self.token)

    async def guest(self, name):
        token = await self.room.join(self.room.table.campaign.invite, name)
        return await self.seated(self.hub, self.campaign_id, token)

    async def do(self, kind, /, **fields):
        return await self.room.execute(self.seat, COMMAND.validate_python(command(kind, **fields)))

    async def add(self, name, **fields):
        return (await self.do("add_character", name=name, **fields))["character_id"]

    async def texts(self):
        """Oldest first."""
        return [entry["text"] for entry in (await self.room.log(self.seat, None, 500))["entries"]][::-1]

    async def stored(self):
        return (await store_of(self.hub).load(self.campaign_id))[0]

    @asynccontextmanager
    async def screen(self):
        screen = Screen(Connection(self.seat, JSON_ENCODER))
        with self.room.connected(screen.connection):
            delivery = asyncio.create_task(screen.connection.deliver(screen.show, self.room.snapshot))
            try:
                await screen.news()
                yield screen
            finally:
                delivery.cancel()


class Screen:
    def __init__(self, connection):
        self.connection = connection
        self.reading = asyncio.Event()
        self.reading.set()
        self._frames = asyncio.Queue()

    async def show(self, text):
        await self.reading.wait()
        self._frames.put_nowait(json.loads(text))

    async def news(self):
        """The frames since the last call, since a reply follows them all."""
        self.connection.reply(b"null")
        frames = []
        while (frame := await self._frames.get()) is not None:
            frames.append(frame)
        return frames


@contextmanager
def database_down(hub):
    dialect = engine_of(hub).dialect

    def fail(*arguments):
        raise dialect.loaded_dbapi.OperationalError("The test took the database down")

    with patch.multiple(dialect, do_execute=fail, do_executemany=fail, do_execute_no_params=fail):
        yield


@contextmanager
def after_next_write(hub, happening):
    """Calls `happening` in the writer's thread, between its next commit and the reply."""
    dialect = engine_of(hub).dialect
    commit, pending = dialect.do_commit, [happening]

    def do_commit(connection):
        commit(connection)
        if pending and threading.current_thread().name.startswith("writer"):
            pending.pop()()

    with patch.object(dialect, "do_commit", do_commit):
        yield
    assert not pending, "Nothing was written"


def reply_lost(hub, then=lambda: None):
    def lose():
        then()
        raise engine_of(hub).dialect.loaded_dbapi.OperationalError("The test lost the reply")

    return after_next_write(hub, lose)
