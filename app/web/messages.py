"""What a socket can be sent: any command, any signal, and messages about the socket itself."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from app.table import Intent, System
from app.table.commands import Anonymous, Id, XCard, command_types, one_of
from app.table.maps.signals import SIGNALS, Signal


class Ping(BaseModel):
    """Browsers cannot see the protocol's own pings, and need to notice a dead line."""

    type: Literal["ping"]


class OpenSheet(BaseModel):
    type: Literal["open_sheet"]
    character: Id | None


class OpenMap(BaseModel):
    """With no `scene`, whichever is being shown. A GM can name another, and can see it as the players would."""

    type: Literal["open_map"]
    scene: Id | None = None
    as_player: bool = False


def messages(
    systems: Iterable[System],
) -> TypeAdapter[Intent | XCard | Anonymous | Ping | OpenSheet | OpenMap | Signal]:
    return TypeAdapter(one_of([*command_types(systems), Ping, OpenSheet, OpenMap, *SIGNALS]))
