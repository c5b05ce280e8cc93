"""The commands that sockets have sent and that are not yet answered."""

import asyncio
from collections.abc import Coroutine

DRAIN_SECONDS = 5


class RunningCommands:
    """Holds their tasks, because a command runs to its end even if its socket closes meanwhile."""

    def __init__(self) -> None:
        self.draining = False
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, command: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(command))
        task.add_done_callback(self._tasks.discard)

    async def drain(self) -> None:
        """Before a shutdown: wait for the running commands. From now on, sockets answer new ones with `retry`."""
        self.draining = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=DRAIN_SECONDS)
            # For the last answers to be written.
            await asyncio.sleep(0.1)
