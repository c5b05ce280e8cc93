"""The progress clocks that a viewer may see."""

from typing import TypedDict

from app.engine import Panel, Table, View, ViewerRole
from app.features.clocks.model import ProgressClock


class ProgressClockView(TypedDict):
    id: str
    name: str
    segments: int
    filled: int
    secret: bool


class ClocksView(TypedDict):
    clocks: list[ProgressClockView]
    can_change_clocks: bool


def clocks_view(table: Table, role: ViewerRole) -> ClocksView:
    clocks: list[ProgressClockView] = [
        {"id": clock.id, "name": clock.name, "segments": clock.segments, "filled": clock.filled, "secret": clock.secret}
        for clock in table.all(ProgressClock).values()
        if role.gm or not clock.secret
    ]
    return {"clocks": clocks, "can_change_clocks": role.gm}


CLOCKS = View(
    "clocks",
    clocks_view,
    reads=[ProgressClock],
    panels=[
        Panel("clocks/panel.html", "clocks", region="alerts"),
        Panel("clocks/panel.html", "clock_tools", region="desk", order=5),
    ],
)
