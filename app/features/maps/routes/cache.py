"""A cache for things that are slow to make, such as tiles."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Cache(Generic[T]):
    """An LRU cache in which callers who want the same missing value share one task. Nothing in it is invalidated."""

    def __init__(self, max_size: int, size_of: Callable[[T], int]) -> None:
        self._values = LRUCache[Hashable, T](max_size, size_of)
        self._tasks: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        if key in self._values:
            return self._values[key]
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._make(key, make))
        return await asyncio.shield(self._tasks[key])

    async def _make(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        try:
            value = await make()
        finally:
            del self._tasks[key]
        # cachetools raises for a value that is larger than the whole cache.
        with suppress(ValueError):
            self._values[key] = value
        return value
