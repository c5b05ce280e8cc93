"""When to look for garbage. Every table waits meanwhile, for as long as it takes to visit what is looked through."""

import asyncio
import gc
import sys

# Python counts only net growth, so left to itself it would let a steady game pile up young objects without limit.
# Collections of the young are timed instead, and it has no say in older ones.
YOUNG_SECONDS = 0.2
THRESHOLDS = 20_000, 2**30, 2**30
CHECK_SECONDS, GROWTH = 300, 1.25


def begin() -> None:
    # What is loaded by now lives for good, and need never be looked through.
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    gc.enable()


async def keep_collecting() -> None:
    """In full only if memory has grown. Play makes no cyclic garbage: closed sockets and tables that left memory do."""
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(round(CHECK_SECONDS / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(0)
        if sys.getallocatedblocks() > blocks * GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()
