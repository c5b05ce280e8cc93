"""When to look for garbage. Every table waits meanwhile, for as long as it takes to visit what is looked through."""

import asyncio
import gc
import sys

# Collections of the young are kept to a few milliseconds. Python is left no say in full ones.
THRESHOLDS = 2_000, 2**30, 2**30
CHECK_SECONDS, GROWTH = 300, 1.25


def begin() -> None:
    # What is loaded by now lives for good, and need never be looked through.
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    gc.enable()


async def keep_collecting() -> None:
    """Only if memory has grown. Play makes no cyclic garbage: closed sockets and tables that left memory do."""
    blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        if sys.getallocatedblocks() > blocks * GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()
