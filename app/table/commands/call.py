"""Where the group talks."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, AnyUrl, BeforeValidator, UrlConstraints

from app.table.action import Action
from app.table.commands.base import Command
from app.table.records import Seat

_BARE_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)")


def _with_scheme(typed: object) -> object:
    """People paste `meet.example/abc`, as a browser's address bar shows it."""
    bare = isinstance(typed, str) and _BARE_HOST.match(typed.strip())
    return f"https://{bare.string}" if bare else typed


def _plain(link: AnyUrl) -> AnyUrl:
    # `https://meet.example@elsewhere.example` reads as one site and leads to another.
    if link.username or link.password:
        raise ValueError("A link with a name or password before its host cannot be pinned")
    if "%00" in str(link):
        raise ValueError("A link cannot contain the NUL character")
    return link


CallLink = Annotated[
    AnyUrl,
    UrlConstraints(max_length=2000, allowed_schemes=["http", "https"]),
    BeforeValidator(_with_scheme),
    AfterValidator(_plain),
]


class SetCallLink(Command):
    """Pin the `http` or `https` link to the group's voice call, or with null, unpin it. `https://` may be left out."""

    gm_only = "pin the call's link"

    type: Literal["set_call_link"]
    link: CallLink | None

    def apply(self, action: Action, actor: Seat) -> None:
        action.put(replace(action.table.campaign, call_link=str(self.link or "")))
