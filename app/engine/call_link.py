"""The link to a group's voice call, as people paste it."""

import re
from typing import Annotated

from pydantic import AfterValidator, AnyUrl, BeforeValidator, UrlConstraints

from app.i18n import _

_BARE_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)")


def _with_scheme(typed: object) -> object:
    """People paste `meet.example/abc`, as a browser's address bar shows it."""
    bare = isinstance(typed, str) and _BARE_HOST.match(typed.strip())
    return f"https://{bare.string}" if bare else typed


def _checked(link: AnyUrl) -> AnyUrl:
    # `https://meet.example@elsewhere.example` reads as one site and leads to another.
    if link.username or link.password:
        raise ValueError(_("A link with a name or password before its host cannot be pinned."))
    if "%00" in str(link):
        raise ValueError(_("A link cannot contain the NUL character."))
    return link


CallLink = Annotated[
    AnyUrl,
    UrlConstraints(max_length=2000, allowed_schemes=["http", "https"]),
    BeforeValidator(_with_scheme),
    AfterValidator(_checked),
]
