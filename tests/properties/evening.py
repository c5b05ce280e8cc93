"""A real table on a real database, with its sockets replaced by lists and its luck by a seed."""

import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

from app.engine import Limits, World
from app.feature_list import FEATURES
from app.features.maps.views.feed import OpenMap
from app.features.seats import returning
from app.features.sheets.views import OpenSheet
from app.i18n import translated
from app.realtime import Connection
from app.rules import Refusal
from app.server import open_hub
from app.settings import Settings
from app.web.html_encoder import HtmlEncoder, Reach
from app.web.json_encoder import JSON_ENCODER
from app.web.pages import Pages
from tests.properties import prop_moves, sound_moves
from tests.properties.seat_moves import ASKED_FOR
from tests.support.sitting import COMMAND

ENCODERS = {"html": HtmlEncoder(Pages("", FEATURES), lambda: Reach("http://table.test")), "json": JSON_ENCODER}
LAST = "last"
"""A reply is sent after every frame that is due, also one that is being made in a thread."""


class Screen:
    """One connection, and all that it has been sent."""

    def __init__(self, room, seat, door):
        self.door, self.frames = door, []
        self.connection = Connection(seat, ENCODERS[door])
        self._room, self._reading, self._caught_up = room, False, asyncio.Event()
        self.task = asyncio.create_task(self.connection.deliver(self._send, self._snapshot))

    async def _send(self, frame):
        if frame == LAST:
            self._caught_up.set()
        else:
            self.frames.append(frame)

    async def _snapshot(self, seat, opened):
        self._reading = True
        present = await self._room.snapshot(seat, opened)
        self._reading = False
        return present

    async def started(self):
        while self._reading:  # noqa: ASYNC110 - the frame follows the read with no signal
            await asyncio.sleep(0.001)

    async def taken(self):
        """The frames sent since the last call."""
        self._caught_up.clear()
        self.connection.reply(LAST.encode())
        waiting = asyncio.create_task(self._caught_up.wait())
        await asyncio.wait([waiting, self.task, self.connection.ended], return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        if self.task.done():
            self.task.result()
        frames, self.frames = self.frames, []
        return frames

    def fresh_map(self):
        """The map that a connection made now would get."""
        return self.connection.language.run(self.watch.first_frame, self._room.table, self.connection.seat)

    def open_map(self, **fields):
        """A page takes outlines as differences, and a program here takes them whole."""
        self.watch = OpenMap(differences=self.door == "html", **fields)
        self._room.subscribe(self.connection, self.watch)

    def open_sheet(self, character):
        self._room.subscribe(self.connection, OpenSheet(type="open_sheet", character=character))

    async def fresh(self):
        """The first frame of a connection made now."""
        seat = self._room.table.seats[self.connection.seat.id]
        snapshot = await self._room.snapshot(seat, self.connection.opened)
        return self.connection.language.run(ENCODERS[self.door].snapshot, snapshot)


class Evening:
    def __init__(self, stack):
        self._stack = stack
        self.screens = []
        self.begin("start")
        self.world = World(self._roll, self._new_id, self._new_id, lambda: 1_800_000_000, Limits())

    def begin(self, step, luck=None):
        """Each step has ids and dice of its own, so that a secret one cannot shift those of the next."""
        self._step, self._ids, self._dice = step, count(), random.Random(f"{step}/{luck}")

    def _roll(self, sides):
        return self._dice.randint(1, sides)

    def _new_id(self):
        return f"{self._step}x{next(self._ids)}"

    @property
    def table(self):
        return self.room.table

    async def join(self, name):
        await self.room.join(self.table.campaign.invite, name)
        return list(self.table.seats.values())[-1]

    async def add_display(self, gm):
        answer = await self.send(gm, {"type": "add_display"})
        return self.table.seats[answer["seat_id"]]

    async def rolls(self, gm):
        return [entry for entry in (await self.room.log(gm, None, 200))["entries"] if entry["kind"] == "roll"]

    async def _ask_for(self, seat_id):
        token = await self.room.issue_token(lambda tx: returning.ask(tx, tx.table.campaign.invite, seat_id, None))
        return returning.request_of(self.table, token).id

    def watch(self, seat, doors=ENCODERS, **map_fields):
        """In the current language."""
        for door in doors:
            screen = Screen(self.room, seat, door)
            self._stack.enter_context(self.room.connected(screen.connection))
            screen.open_map(**map_fields)
            self._stack.callback(screen.task.cancel)
            self.screens.append(screen)

    async def send(self, seat, fields):
        """The answer, or the refusal's status and words."""
        # A whole map is of the moment at which it is sent, which must not hang on how fast the log was read.
        await asyncio.sleep(0)
        for screen in self.screens:
            await screen.started()
        try:
            if fields.get("request", "").startswith(ASKED_FOR):
                fields = fields | {"request": await self._ask_for(fields["request"].removeprefix(ASKED_FOR))}
            if fields.get("picture") == prop_moves.UPLOAD:
                fields = fields | {"picture": await prop_moves.upload(self, self._new_id())}
            if fields.get("sound") == sound_moves.UPLOAD:
                fields = fields | {"sound": await sound_moves.upload(self, self._new_id())}
            return await self.room.execute(seat, COMMAND.validate_python({"id": self._new_id(), **fields}))
        except Refusal as refusal:
            return (refusal.status, translated(refusal.detail))


@asynccontextmanager
async def evening(folder, system):
    async with AsyncExitStack() as stack:
        night = Evening(stack)
        night.hub = open_hub(Settings(data_dir=folder, database_url=None, commands_per_second=0), night.world)
        await stack.enter_async_context(night.hub.running())
        campaign_id, _, _ = await night.hub.create_campaign("Evening", system, "Greta")
        night.room = await night.hub.room(campaign_id)
        yield night
