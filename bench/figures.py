"""One row of the load benchmark: measuring it, and writing it down."""

import math
from collections.abc import Sequence
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

from bench.actions import TALK, Move
from bench.database import backend_cpu_seconds
from bench.drive import Driver
from bench.machine import cpu_seconds
from bench.report import milliseconds
from bench.servers import Running

BUSY = 0.9


class Figures(NamedTuple):
    rate: float
    share: float
    """Of the floor's rate."""
    server_cpu: float
    """Seconds for each action, as is the next."""
    postgres_cpu: float
    server_busy: float
    client_busy: float
    p50: float
    p99: float


async def measure(
    server: Running, driver: Driver, floor: Driver | None, moves: Sequence[Move], seconds: float, paced: float
) -> Figures:
    """Flat out it takes turns with the floor, a second each, so that the machine's moods fall on both."""
    backends, turns = _backends(server), math.ceil(seconds)
    own, floors = [], []
    for _ in range(turns):
        if floor:
            floors.append(await flat_out(server, floor, TALK, seconds / turns))
        own.append(await flat_out(server, driver, moves, seconds / turns))
    actions, elapsed, server_cpu, client_cpu = map(sum, zip(*own, strict=True))
    floor_actions, floor_elapsed, *_ = map(sum, zip(*(floors or own), strict=True))
    postgres_cpu = sum(used - backends.get(pid, 0) for pid, used in _backends(server).items())
    latencies = await driver.play(moves, seconds, paced)
    return Figures(
        rate=actions / elapsed,
        share=actions / elapsed / (floor_actions / floor_elapsed),
        server_cpu=server_cpu / actions,
        postgres_cpu=postgres_cpu / actions,
        server_busy=server_cpu / elapsed,
        client_busy=client_cpu / elapsed,
        p50=median(latencies),
        p99=p99(latencies),
    )


async def flat_out(server: Running, driver: Driver, moves: Sequence[Move], seconds: float) -> list[float]:
    """The number of actions, and the seconds that they took: on the clock, of the server and of the client."""
    before = perf_counter(), cpu_seconds(server.pid), process_time()
    actions = len(await driver.play(moves, seconds))
    after = perf_counter(), cpu_seconds(server.pid), process_time()
    return [actions, *(end - start for start, end in zip(before, after, strict=True))]


def p99(latencies: Sequence[float]) -> float:
    return sorted(latencies)[math.ceil(len(latencies) * 0.99) - 1]


def _backends(server: Running) -> dict[int, float]:
    return backend_cpu_seconds(server.database) if server.database else {}


def medians(runs: Sequence[Figures]) -> Figures:
    return Figures(*map(median, zip(*runs, strict=True)))


def columns(runs: Sequence[Figures], paced: float) -> dict[str, str]:
    middle = medians(runs)
    return {
        "Actions/s": f"{middle.rate:,.0f}",
        "Of the floor": f"{middle.share:.1%}",
        "Server CPU ms each": milliseconds(middle.server_cpu),
        "Postgres CPU ms each": milliseconds(middle.postgres_cpu) if middle.postgres_cpu else "–",
        "Server busy": f"{middle.server_busy:.0%}",
        "Client busy": f"{middle.client_busy:.0%}",
        f"p50 ms at {paced}/s": milliseconds(middle.p50),
        f"p99 ms at {paced}/s": milliseconds(middle.p99),
    }
