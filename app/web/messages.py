"""What a socket can be sent: any command, any signal, and messages about the socket itself."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from app.engine import AnonymousCommand, Features, XCard
from app.engine.commands import one_of
from app.features.maps.signals import SIGNALS, Signal
from app.features.maps.views.feed import OpenMap
from app.features.sheets.views import OpenSheet
from app.rules import BaseCommand, System


class Ping(BaseModel):
    """Browsers cannot see the protocol's own pings, and need to notice a dead line."""

    type: Literal["ping"]


def messages(
    features: Features,
    systems: Iterable[System],
) -> TypeAdapter[BaseCommand | XCard | AnonymousCommand | Ping | OpenSheet | OpenMap | Signal]:
    return TypeAdapter(one_of([*features.commands(systems), Ping, *features.subscriptions, *SIGNALS]))
