"""What a socket can be sent: any command, and two messages that are about the socket itself."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from app.table import Intent, System
from app.table.commands import Anonymous, Id, XCard, command_types, one_of


class Ping(BaseModel):
    """Browsers cannot see the protocol's own pings, and need to notice a dead line."""

    type: Literal["ping"]


class OpenSheet(BaseModel):
    type: Literal["open_sheet"]
    character: Id | None


def messages(systems: Iterable[System]) -> TypeAdapter[Intent | XCard | Anonymous | Ping | OpenSheet]:
    return TypeAdapter(one_of([*command_types(systems), Ping, OpenSheet]))
