"""Letting the event loop run while a thread works."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_BREATH_SECONDS = 0.0005


def yielding_the_gil(items: Iterable[T]) -> Iterator[T]:
    """For long loops in a thread. Python would let one keep the event loop waiting for 5 ms at every turn."""
    rested = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - rested > _BREATH_SECONDS:
            time.sleep(0)
            rested = time.perf_counter()
