"""The open sockets of one table, with one action in flight at a time."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from bench.wire import Failure, Wire

PATIENCE_SECONDS = 60
ON_THE_MAP = '{"map"'
"""The sign of an action that only the map shows. Other actions are not looked for in the map's frames."""
_MAP = ON_THE_MAP.encode()


class Action(NamedTuple):
    seat: int
    command: dict[str, Any]
    sign: str
    """Text in the frame that brings this action to the others, in JSON and HTML alike."""


@asynccontextmanager
async def patience(seconds: float = 0) -> AsyncIterator[None]:
    """Around a whole phase, since a timer for each action would slow the client."""
    try:
        async with asyncio.timeout(seconds + PATIENCE_SECONDS):
            yield
    except TimeoutError:
        raise Failure(f"Lost: a frame or an answer did not come within {PATIENCE_SECONDS} s.") from None


class Party:
    def __init__(self) -> None:
        self.seen = b""
        """The latest action as one of the other seats received it."""
        self.answer: dict[str, Any] = {}
        self._wires: list[Wire] = []
        self._problem: str | None = None
        self._expect((), "")

    async def join(self, port: int, paths: Sequence[str], tokens: Sequence[str]) -> None:
        """Opens them all at once, and returns when each has its first frame."""
        self._wires = [Wire(partial(self._hear, seat), self._fail) for seat in range(len(tokens))]
        self._expect(range(len(tokens)), "")
        await asyncio.gather(*(wire.open(port, *at) for wire, *at in zip(self._wires, paths, tokens, strict=True)))
        await self._wait()

    async def perform(self, tx: Action) -> float:
        """Seconds until every other socket had it. Waits for the acknowledgement as well."""
        others = [seat for seat in range(len(self._wires)) if seat != tx.seat]
        self._expect(others, tx.sign, answer_to=tx.seat)
        sent = perf_counter()
        self._wires[tx.seat].send(to_json(tx.command))
        await self._wait()
        if self.answer["ack"] != tx.command["id"]:
            raise Failure(f"Sent {tx.command}, and the answer was {self.answer}.")
        return self._arrived - sent

    async def open_sheets(self, characters: Sequence[str | None]) -> None:
        for wire, character in zip(self._wires, characters, strict=True):
            wire.send(to_json({"type": "open_sheet", "character": character}))
        await self.catch_up()

    async def open_maps(self) -> None:
        self._expect(range(len(self._wires)), ON_THE_MAP)
        for wire in self._wires:
            wire.send(b'{"type":"open_map"}')
        await self._wait()

    async def catch_up(self) -> None:
        """A pong follows every earlier frame, so none of those can be taken for the next action."""
        self._expect(range(len(self._wires)), '{"pong"')
        for wire in self._wires:
            wire.send(b'{"type":"ping"}')
        await self._wait()

    def close(self) -> None:
        for wire in self._wires:
            wire.close()

    def _expect(self, seats: Collection[int], sign: str, answer_to: int | None = None) -> None:
        self._waiting, self._sign, self._answer_to = set(seats), sign.encode(), answer_to
        self._arrived = 0.0
        self._done = asyncio.Event()

    async def _wait(self) -> None:
        if not self._problem:
            await self._done.wait()
        if self._problem:
            raise Failure(self._problem)

    def _hear(self, seat: int, frame: bytes) -> None:
        if frame.startswith((b'{"refused"', b'{"retry"')):
            self._fail(f"The server answered {frame.decode()}")
        elif seat in self._waiting and self._sign in frame and frame.startswith(_MAP) == (self._sign == _MAP):
            self._waiting.remove(seat)
            if not self._waiting:
                self._arrived, self.seen = perf_counter(), frame
        elif seat == self._answer_to and frame.startswith(b'{"ack"'):
            self.answer, self._answer_to = from_json(frame), None
        if not self._waiting and self._answer_to is None:
            self._done.set()

    def _fail(self, problem: str) -> None:
        self._problem = self._problem or problem
        self._done.set()
