"""When to look for garbage. Every table waits meanwhile, for as long as it takes to visit what is looked through."""

import asyncio
import gc
import sys

from app.realtime import Hub

# Python counts only net growth, so left to itself it would let a steady game pile up young objects without limit.
# Collections of the young are timed instead, and it has no say in older ones.
YOUNG_SECONDS = 0.2
THRESHOLDS = 20_000, 2**30, 2**30
CHECK_SECONDS, GROWTH = 300, 2.5
# The program itself takes about as much memory as this many.
PROGRAM_IN_TABLES = 200


def begin() -> None:
    # What is loaded by now lives for good, and need never be looked through.
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    gc.enable()


async def keep_collecting(hub: Hub) -> None:
    """A full collection takes over a millisecond for each table, and play, sockets and tables leave nothing for one.

    So it waits until nobody is connected, unless memory has grown by more than the tables in it explain.
    """

    def size_a_table() -> float:
        return _size() / (len(hub.rooms) + PROGRAM_IN_TABLES)

    least = size_a_table()
    while True:
        for _ in range(round(CHECK_SECONDS / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(0)
        least = min(least, size_a_table())
        if size_a_table() > least * GROWTH or not any(room.in_use for room in hub.rooms.values()):
            gc.collect()
            least = size_a_table()


def _size() -> int:
    """In any unit. A count of blocks would miss large buffers, but Windows has no `resource`."""
    if sys.platform == "win32":
        return sys.getallocatedblocks()
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
