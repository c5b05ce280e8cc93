"""What a socket has received and its reader has not yet taken."""

import asyncio
from typing import Any


class Inbox(list[Any]):
    """In place of an `asyncio.Queue`, which takes 3 kB a socket. Either end can wait for a `change`."""

    __slots__ = ("_changed",)

    def __init__(self) -> None:
        self._changed: list[asyncio.Future[None]] = []

    def put_nowait(self, message: Any) -> None:
        self.append(message)
        self._wake()

    async def get(self) -> Any:
        while not self:
            await self.change()
        self._wake()
        return self.pop(0)

    def change(self) -> asyncio.Future[None]:
        self._changed.append(asyncio.get_running_loop().create_future())
        return self._changed[-1]

    def _wake(self) -> None:
        while self._changed:
            if not (waiter := self._changed.pop()).done():
                waiter.set_result(None)
