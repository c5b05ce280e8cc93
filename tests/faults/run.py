"""Servers, proxies and tables put together, and the rounds of load, fault and check."""

import asyncio
import random
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle, islice

from sqlalchemy import select

from app.engine import seating
from app.feature_list import FEATURES
from app.storage import Store
from app.storage.engine import open_engine
from app.storage.schema import campaigns
from app.systems import SYSTEMS
from tests.faults.checks import audit, out_of_step
from tests.faults.faults import FAULTS
from tests.faults.party import Party
from tests.faults.postgres import Postgres
from tests.faults.proxy import PostgresProxy, Proxy
from tests.support.clients import Site
from tests.support.games import GAMES

PLAYERS = ("Ann", "Bob", "Cy")


class Run:
    patience = 60

    def __init__(self, kind, seed):
        self.kind, self.chance = kind, random.Random(seed)
        self.sending, self.sent, self.retries = False, 0, 0
        self.parties, self.texts, self.restarting = [], {}, None
        self.recoveries, self.out_of_step = defaultdict(list), []

    @property
    def clients(self):
        return [client for party in self.parties for client in party.clients]

    async def until(self, condition):
        async with asyncio.timeout(self.patience):
            while not condition():  # noqa: ASYNC110 - nothing signals these conditions
                await asyncio.sleep(0.01)

    async def stored_pause(self, campaign_id):
        query = select(campaigns.c.pause, campaigns.c.pause_notes).filter_by(id=campaign_id)
        return tuple((await self.store.database.rows(query))[0].values())

    async def play(self, commands, faults):
        for number, fault in enumerate(islice(cycle(FAULTS[self.kind]), faults), 1):
            self.sending = True
            for client in self.clients:
                client.top_up()
            if self.restarting:
                await self.restarting
            for client in self.clients:
                client.go_home()
            await self.until(lambda: all(client.screen for client in self.clients))
            while self.sent < commands * number / faults:
                await self.until(lambda sent=self.sent: self.sent > sent)
            await fault(self)
            self.sending, recovered = False, time.monotonic()
            await self.settle(fault.__name__)
            # The last frame made the last screen right. The time taken to check that does not count.
            self.recoveries[fault.__name__].append(max(0, *(each.last_heard - recovered for each in self.clients)))

    async def settle(self, after):
        """Wait until every command is answered and every screen is right."""
        await self.until(lambda: not any(client.unanswered for client in self.clients))
        deadline = time.monotonic() + self.patience
        for party in self.parties:
            while seats := await out_of_step(self.store, party):
                if time.monotonic() > deadline:
                    self.out_of_step += [f"{seat} after {after}" for seat in seats]
                    break
                await asyncio.sleep(0.1)

    async def findings(self):
        wrong = defaultdict(list, {"out of step": list(self.out_of_step)})
        for party in self.parties:
            for name, numbers in (await audit(self.store, party)).items():
                wrong[name] += numbers
        return dict(wrong)

    async def lay_table(self, number):
        """At one table in eight the seats write through both processes. The display is always on the far one."""
        gm = await asyncio.to_thread(self.servers[0].found, GAMES[number // 2 % len(GAMES)])
        people = [gm, *[await asyncio.to_thread(gm.guest, name) for name in PLAYERS]]
        display = await asyncio.to_thread(gm.do, "add_display")
        heroes = [await asyncio.to_thread(person.add, "Hero") for person in people]
        party, (table, _) = Party(self, gm.campaign_id), await self.store.load(gm.campaign_id)
        for place, token in enumerate([*(person.token for person in people), display["token"]]):
            seat = seating.seat_of(table, token)
            far = seat.display or (number % 8 == 0 and place % 2 == 1)
            party.seat(seat, token, (number + far) % len(self.servers))
        party.heroes = dict(zip((client.seat.id for client in party.clients), heroes, strict=False))
        self.parties.append(party)


@asynccontextmanager
async def fault_run(kind, folder, tables, seed=0):
    run = Run(kind, seed)
    async with AsyncExitStack() as stack:
        if kind == "postgres":
            run.postgres = stack.enter_context(Postgres())
            run.database_proxy = await stack.enter_async_context(PostgresProxy(run.postgres.port))
            direct, url = run.postgres.url(), run.postgres.url(run.database_proxy.port)
        else:
            direct = url = f"sqlite:///{folder / 'storytable.db'}"
        run.servers = [Site(folder, database_url=url) for _ in range(2 if kind == "postgres" else 1)]

        # Together, on an empty database.
        await asyncio.gather(*(asyncio.to_thread(stack.enter_context, server) for server in run.servers))
        run.proxies = [await stack.enter_async_context(Proxy(server.port)) for server in run.servers]
        run.store = Store(open_engine(direct), SYSTEMS, FEATURES)
        stack.callback(run.store.close)
        for number in range(tables):
            await run.lay_table(number)
        ports = [proxy.port for proxy in run.proxies]
        async with asyncio.TaskGroup() as group:
            work = [client.stay_connected(ports) for client in run.clients]
            tasks = [group.create_task(each) for each in work + [party.keep_resuming() for party in run.parties]]
            try:
                yield run
            finally:
                for task in tasks:
                    task.cancel()
                if run.restarting:
                    await run.restarting
