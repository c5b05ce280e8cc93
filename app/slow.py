"""How pure code says that it is about to take long, so that it does not hold up the event loop.

    def search(...):
        if len(walls) > MANY_WALLS:
            slow_work()

The server runs commands and views through `app.realtime.offload`, first on the event loop. There `slow_work` abandons
the job, which then starts again in a worker thread. Anywhere else, as in that thread or in a test, it does nothing.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")

_must_be_quick = ContextVar("must_be_quick", default=False)


class NeedsThread(BaseException):
    """Not an `Exception`, so that no handler between the slow code and `offload` swallows it."""


def slow_work() -> None:
    """Call this before work that can take more than a few milliseconds, and after any cache that might spare it."""
    if _must_be_quick.get():
        raise NeedsThread


def must_be_quick() -> bool:
    return _must_be_quick.get()


def run_if_quick(job: Callable[[*Args], T], *args: *Args) -> T:
    """Run a job here and now. Raises `NeedsThread` if it reaches `slow_work`."""
    token = _must_be_quick.set(True)
    try:
        return job(*args)
    finally:
        _must_be_quick.reset(token)
