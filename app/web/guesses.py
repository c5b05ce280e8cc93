"""The limits on wrong guesses at secrets, and on what else a stranger could do too often."""

import hmac
import ipaddress
import secrets
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Literal

from cachetools import TTLCache
from fastapi.requests import HTTPConnection

from app.i18n import _
from app.rules import TooFast

WINDOW_SECONDS, SEAT_WINDOW_SECONDS = 60, 600
REMEMBERED_GUESSERS = 10_000
Kind = Literal["host key", "invite", "link", "passphrase", "new passphrase", "seat request"]


class _Window:
    """Remembers each key's attempts for a time. A limit of 0 is no limit."""

    def __init__(self, limit: int, seconds: int) -> None:
        self._limit, self._seconds = limit, seconds
        self._recent: TTLCache[Hashable, TTLCache[Hashable, bool]] = TTLCache(REMEMBERED_GUESSERS, seconds)

    def add(self, key: Hashable, attempt: Hashable, refusal: str) -> None:
        if not self._limit:
            return
        recent = self._recent[key] = self._recent.get(key) or TTLCache(self._limit, self._seconds)
        if attempt not in recent:
            if len(recent) >= self._limit:
                raise TooFast(refusal)
            recent[attempt] = True

    @contextmanager
    def unless_right(self, key: Hashable, attempt: Hashable, refusal: str) -> Iterator[None]:
        # Counted before the answer is known, so that many sent at once gain nothing.
        self.add(key, attempt, refusal)
        yield
        if recent := self._recent.get(key):
            recent.pop(attempt, None)


class Guesses:
    """Counts for each address and kind. In a block, an error makes the guess wrong.

    Past the limit a right guess is refused too, to hide it.
    """

    def __init__(self, limit: int) -> None:
        self._by_address, self._by_seat = _Window(limit, WINDOW_SECONDS), _Window(limit, SEAT_WINDOW_SECONDS)
        self._refusals, self._salt = _refusals(limit), secrets.token_bytes()
        self._seat_refusal = _(
            "This seat has had {limit} wrong passphrases in ten minutes. Wait, or ask the GM to let you in.",
            limit=limit,
        )

    def at(self, kind: Kind, request: HTTPConnection, guess: str) -> AbstractContextManager[None]:
        """A stale cookie or an old link is one guess, however often it is sent."""
        return self._by_address.unless_right((kind, _address(request)), hash(guess), self._refusals[kind])

    @contextmanager
    def at_passphrase(self, request: HTTPConnection, seat_id: str) -> Iterator[None]:
        """People choose passphrases, so a seat's are also counted over all addresses. Repeats count: each is slow."""
        guesser, attempt = ("passphrase", _address(request)), object()
        with (
            self._by_address.unless_right(guesser, attempt, self._refusals["passphrase"]),
            self._by_seat.unless_right(seat_id, attempt, self._seat_refusal),
        ):
            yield

    def pseudonym(self, request: HTTPConnection) -> str:
        """Stands for a visitor's address while this process runs."""
        return hmac.new(self._salt, _address(request).encode(), "sha256").hexdigest()[:16]

    def count(self, kind: Kind, request: HTTPConnection) -> None:
        """For something that counts however it turns out."""
        self._by_address.add((kind, _address(request)), object(), self._refusals[kind])


def _refusals(limit: int) -> dict[Kind, str]:
    return {
        "host key": _("An address can try at most {limit} wrong host keys a minute. Wait, and try again.", limit=limit),
        "invite": _("An address can try at most {limit} wrong invites a minute. Wait, and try again.", limit=limit),
        "link": _("An address can try at most {limit} wrong links a minute. Wait, and try again.", limit=limit),
        "passphrase": _(
            "An address can try at most {limit} wrong passphrases a minute. Wait, and try again.", limit=limit
        ),
        "new passphrase": _(
            "An address can set at most {limit} passphrases a minute. Wait, and try again.", limit=limit
        ),
        "seat request": _(
            "An address can ask for a seat at most {limit} times a minute. Wait, and try again.", limit=limit
        ),
    }


def _address(request: HTTPConnection) -> str:
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        # One household has a whole /64.
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return host
