"""A cache for functions of packed areas, which can be a few characters long or millions."""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import itemgetter
from threading import Lock
from typing import TypeVar, TypeVarTuple

from cachetools import LRUCache, cached

T = TypeVar("T")
Args = TypeVarTuple("Args")

# About 300,000 corners. Each entry counts for a little besides.
_CHARACTERS, _AN_ENTRY = 6_000_000, 1_000


def cached_by_length(function: Callable[[*Args], T]) -> Callable[[*Args], T]:
    """Like `lru_cache`, but bounded by the length of the texts among the arguments."""

    @cached(LRUCache[Hashable, tuple[int, T]](_CHARACTERS, itemgetter(0)), key=lambda args: args, lock=Lock())
    def weighed(args: tuple[*Args]) -> tuple[int, T]:
        return _AN_ENTRY + _length(args), function(*args)

    @wraps(function)
    def call(*args: *Args) -> T:
        return weighed(args)[1]

    return call


def _length(value: object) -> int:
    return len(value) if isinstance(value, str) else sum(map(_length, value)) if isinstance(value, tuple) else 0
