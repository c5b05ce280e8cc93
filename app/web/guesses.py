"""The limit on wrong guesses at invites, personal links and the host key."""

import ipaddress
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fastapi.requests import HTTPConnection

from app.rules import TooFast

WINDOW_SECONDS = 60
REMEMBERED_GUESSERS = 10_000


class Guesses:
    """For each address and kind of secret. A limit of 0 is no limit."""

    def __init__(self, per_minute: int) -> None:
        self._limit = per_minute
        self._wrong: OrderedDict[tuple[str, str], dict[int, float]] = OrderedDict()

    @contextmanager
    def at(self, kind: str, request: HTTPConnection, guess: str) -> Iterator[None]:
        """An error inside makes it a wrong guess. Past the limit a right one waits too, or it would stand out."""
        if not self._limit:
            yield
            return
        guesser, now = (kind, _address(request)), time.monotonic()
        recent = {key: at for key, at in self._wrong.pop(guesser, {}).items() if now - at < WINDOW_SECONDS}
        self._wrong[guesser] = recent
        if len(self._wrong) > REMEMBERED_GUESSERS:
            self._wrong.popitem(last=False)
        # A stale cookie or an old link is one guess, however often it is sent.
        key = hash(guess)
        if len(recent) >= self._limit and key not in recent:
            raise TooFast(f"An address can try at most {self._limit} wrong {kind}s a minute. Wait, and try again.")
        # Counted before the answer is known, so that many sent at once gain nothing.
        recent.setdefault(key, now)
        yield
        self._wrong.get(guesser, recent).pop(key, None)


def _address(request: HTTPConnection) -> str:
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        # One household has a whole /64.
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return host
