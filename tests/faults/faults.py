"""Each fault makes sure that it has struck, and returns at the moment of recovery."""

import asyncio
import resource

HOLD_SECONDS = 0.3


async def kill_a_server(run):
    """With two, the other serves at once, so that is the recovery."""
    server = run.chance.choice(run.servers)
    server.kill()
    run.restarting = asyncio.create_task(asyncio.to_thread(server.start))
    if len(run.servers) == 1:
        await run.restarting


async def restart_postgres(run):
    """Now as a crash, now in good order."""
    retries = run.retries
    await asyncio.to_thread(run.postgres.stop, run.chance.choice(["immediate", "fast"]))
    await run.until(lambda: run.retries > retries)
    await asyncio.to_thread(run.postgres.start)


async def cut_the_listen_connection(run):
    (await _a_listener(run)).close()
    await asyncio.sleep(HOLD_SECONDS)


async def silence_the_listen_connection(run):
    """Nothing mends it: the server must catch up by itself."""
    (await _a_listener(run)).silent = True
    await asyncio.sleep(HOLD_SECONDS)


async def lose_commit_replies(run):
    run.database_proxy.replies_to_lose = 3
    await run.until(lambda: not run.database_proxy.replies_to_lose)


async def drop_sockets(run):
    for link in _some_sockets(run):
        link.close()


async def half_open_sockets(run):
    """The server is never told. The client gives up, as a page does when its heartbeat goes unanswered."""
    links = _some_sockets(run)
    for link in links:
        link.silent = True
    await asyncio.sleep(HOLD_SECONDS)
    for link in links:
        link.client.transport.close()


async def stall_sockets(run):
    links = _some_sockets(run)
    for link in links:
        link.stall()
    await asyncio.sleep(HOLD_SECONDS)
    for link in links:
        link.flow()


async def fill_the_disk(run):
    """For the server alone, by a limit on the size of its files that leaves room for its own output."""
    (server,), retries = run.servers, run.retries
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(server.output) + 8_000, before[1]))
    await run.until(lambda: run.retries > retries)
    await asyncio.sleep(HOLD_SECONDS)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


async def _a_listener(run):
    def listeners():
        return [link for link in run.database_proxy.live() if link.listens]

    await run.until(listeners)
    return run.chance.choice(listeners())


def _some_sockets(run):
    links = [link for proxy in run.proxies for link in proxy.live()]
    return run.chance.sample(links, len(links) // 2)


ANYWHERE = [kill_a_server, drop_sockets, half_open_sockets, stall_sockets]
FAULTS = {
    "postgres": [
        *ANYWHERE,
        restart_postgres,
        cut_the_listen_connection,
        silence_the_listen_connection,
        lose_commit_replies,
    ],
    "sqlite": [fill_the_disk, *ANYWHERE],
}
