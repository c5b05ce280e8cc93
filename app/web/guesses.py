"""The limit on wrong guesses at invites, personal links and the host key."""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from cachetools import TTLCache
from fastapi.requests import HTTPConnection

from app.i18n import _
from app.rules import TooFast

WINDOW_SECONDS = 60
REMEMBERED_GUESSERS = 10_000
Secret = Literal["host key", "invite", "link"]


class Guesses:
    """Counts wrong guesses for each address and kind of secret. A limit of 0 is no limit."""

    def __init__(self, per_minute: int) -> None:
        self._limit = per_minute
        self._wrong: TTLCache[tuple[Secret, str], TTLCache[int, bool]] = TTLCache(REMEMBERED_GUESSERS, WINDOW_SECONDS)

    @contextmanager
    def at(self, secret: Secret, request: HTTPConnection, guess: str) -> Iterator[None]:
        """An error in the block makes the guess wrong. Past the limit a right one is refused too, to hide it."""
        if not self._limit:
            yield
            return
        guesser = secret, _address(request)
        recent = self._wrong[guesser] = self._wrong.get(guesser) or TTLCache(self._limit, WINDOW_SECONDS)
        # A stale cookie or an old link is one guess, however often it is sent.
        if (key := hash(guess)) not in recent:
            if len(recent) >= self._limit:
                raise TooFast(_too_many(secret, self._limit))
            # Counted before the answer is known, so that many sent at once gain nothing.
            recent[key] = True
        yield
        recent.pop(key, None)


def _too_many(secret: Secret, limit: int) -> str:
    if secret == "host key":
        return _("An address can try at most {limit} wrong host keys a minute. Wait, and try again.", limit=limit)
    if secret == "invite":
        return _("An address can try at most {limit} wrong invites a minute. Wait, and try again.", limit=limit)
    return _("An address can try at most {limit} wrong links a minute. Wait, and try again.", limit=limit)


def _address(request: HTTPConnection) -> str:
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        # One household has a whole /64.
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return host
