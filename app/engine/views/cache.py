"""The costly parts of one table's views, kept from one change to the next."""

from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class ViewCache:
    """Like `functools.cache`, for arguments that are immutable but cannot be hashed, such as records and sheets."""

    def __init__(self, limit: int = 20_000) -> None:
        self._limit = limit
        self._calls: dict[Hashable, list[tuple[tuple[Any, ...], Any]]] = {}
        self.sent: dict[tuple[str, str], Any] = {}
        """By view and key, each role's value as the screens have it. Only `Broadcast` uses it."""

    def call(self, key: Hashable, function: Callable[[*Args], T], *args: *Args) -> T:
        """Call a pure function, unless one of its last two calls under this key had the very same arguments.

        Two, because each change is projected both before and after. The result is shared, so never modify it.
        """
        calls = self._calls.get((function, key), [])
        result: T
        for earlier, result in calls:
            if all(map(is_, earlier, args)):
                return result
        result = function(*args)
        if len(self._calls) >= self._limit:
            self._calls.clear()
        if self._limit:
            self._calls[function, key] = [(args, result), *calls[:1]]
        return result


NO_CACHE = ViewCache(limit=0)
