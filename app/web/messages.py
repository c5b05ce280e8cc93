"""What a socket can be sent: any command, any signal, and messages about the socket itself."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from app.engine import AnonymousCommand, Features, XCard
from app.engine.commands import one_of
from app.features.maps.signals import SIGNALS, Signal
from app.rules import BaseCommand, Id, System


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
    features: Features,
    systems: Iterable[System],
) -> TypeAdapter[BaseCommand | XCard | AnonymousCommand | Ping | OpenSheet | OpenMap | Signal]:
    return TypeAdapter(one_of([*features.commands(systems), Ping, OpenSheet, OpenMap, *SIGNALS]))
