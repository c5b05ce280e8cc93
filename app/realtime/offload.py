"""The one way to keep slow work off the event loop, which every table shares."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple

from app.slow import NeedsThread, run_if_quick

T = TypeVar("T")
Args = TypeVarTuple("Args")

PLAY_POOL = ThreadPoolExecutor(4, "play")
"""For commands and their frames. A table waits for these, and must not wait behind an upload."""
VIEW_POOL = ThreadPoolExecutor(1, "view")
"""For views of a whole table. Many come at once after an outage, and each thread takes the GIL from the loop."""


async def offload(job: Callable[[*Args], T], *args: *Args, slow: bool = False, pool: Executor | None = None) -> T:
    """Run a job on the event loop, unless it calls `slow_work`: then run all of it again in a worker thread.

    So the job must be safe to abandon and repeat, as a pure function is.

    Args:
        slow: Go straight to a thread. For a job that is always slow, blocks, or cannot be repeated.
        pool: Whose threads to use, if not asyncio's. A pool of its own bounds how much of one kind of work runs at
            once, and keeps other kinds from queuing behind it.
    """
    if not slow:
        try:
            return run_if_quick(job, *args)
        except NeedsThread:
            pass
    # The context holds the language that the job renders in.
    return await asyncio.get_running_loop().run_in_executor(pool, copy_context().run, job, *args)
