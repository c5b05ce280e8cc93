"""Playing many tables at once: as fast as they go, or at a steady rate."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from time import perf_counter

from bench.actions import TALK, Move, active_in, script
from bench.campaigns import SOCKETS, Campaign, seated
from bench.party import Action, Party, patience


class Driver:
    def __init__(self, tables: Sequence[tuple[Campaign, Party]], acknowledged: Counter[str]) -> None:
        self._tables, self._acknowledged = tables, acknowledged

    async def play(self, moves: Sequence[Move], seconds: float, rate: float | None = None) -> list[float]:
        """How long each action took. With no rate, a table acts as soon as its last action is done."""
        gap = 1 / rate if rate else 0
        start = perf_counter()
        players = [
            self._play(campaign, party, script(campaign, moves, index), start + index * gap, gap, start + seconds)
            for index, (campaign, party) in enumerate(self._tables)
        ]
        async with patience(seconds):
            return [latency for table in await asyncio.gather(*players) for latency in table]

    async def _play(
        self, campaign: Campaign, party: Party, actions: Iterator[Action], due: float, gap: float, end: float
    ) -> list[float]:
        latencies: list[float] = []
        while (due if gap else perf_counter()) < end:
            # An action held up by the one before counts its wait, or a stall would hide its own cost.
            late = perf_counter() - due if gap else 0
            if late < 0:
                await asyncio.sleep(-late)
            tx = next(actions)
            latencies.append(max(late, 0) + await party.perform(tx))
            self._acknowledged[tx.command["type"]] += 1
            if tx.command["type"] == "next_turn":
                campaign.active = active_in(party.seen)
            due += gap * len(self._tables)
        return latencies


async def fill_log(port: int, campaign: Campaign, entries: int) -> None:
    async with seated(port, SOCKETS["JSON"], campaign) as party, patience(entries / 100):
        await talk(campaign, party, entries)


async def talk(campaign: Campaign, party: Party, entries: int) -> None:
    for tx in islice(script(campaign, TALK), entries):
        await party.perform(tx)
