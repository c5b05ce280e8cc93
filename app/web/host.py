"""Recognising the host: by the host key, which a program sends as its token and a browser keeps in a cookie."""

import secrets
from contextlib import suppress
from urllib.parse import unquote

from cachetools import TTLCache
from fastapi.requests import HTTPConnection

from app.i18n import _
from app.rules import Refusal, TooFast
from app.web.guesses import Guesses

HOST_COOKIE = "storytable_host"
SINGLE_USE_SECONDS = 120


class NotHost(Refusal):
    status = 401

    def __init__(self) -> None:
        super().__init__(_("That takes the host key. It is in the link that the server printed when it started."))


class Host:
    def __init__(self, key: str, guesses: Guesses) -> None:
        self._key, self._guesses = key, guesses
        self._single_use_keys: TTLCache[str, bool] = TTLCache(1, SINGLE_USE_SECONDS)

    def tries_key(self, request: HTTPConnection, key: str) -> bool:
        """Whether this is the host key. A wrong one counts against the limit on guesses."""
        with suppress(NotHost), self._guesses.at("host key", request, key):
            if not secrets.compare_digest(key.encode(errors="replace"), self._key.encode()):
                raise NotHost
            return True
        return False

    def has_cookie(self, request: HTTPConnection) -> bool:
        """For deciding what a page offers, so it is never refused."""
        with suppress(TooFast):
            return bool(key := cookie_key(request)) and self.tries_key(request, key)
        return False

    def new_single_use_key(self) -> str:
        """A key for a host's link that works once, soon, and in this process."""
        self._single_use_keys[key := secrets.token_hex(16)] = True
        return key

    def key_for_link(self, request: HTTPConnection, key: str) -> str:
        """The host key, given the key in a host's link."""
        if not (self._single_use_keys.pop(key, False) or self.tries_key(request, key)):
            raise NotHost
        return self._key


def cookie_key(request: HTTPConnection) -> str:
    return unquote(request.cookies.get(HOST_COOKIE, ""))
