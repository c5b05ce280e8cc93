"""The story clock and the long tasks."""

from typing import TypedDict

from app.engine import Campaign, Panel, Table, View, ViewerRole
from app.features.rolls.model import Task


class ClockView(TypedDict):
    clock: int


def clock_view(table: Table, role: ViewerRole) -> ClockView:
    return {"clock": table.campaign.clock}


class TaskView(TypedDict):
    id: str
    name: str
    progress: int
    target: int
    seconds: int
    can_close: bool


class TasksView(TypedDict):
    tasks: list[TaskView]


def tasks_view(table: Table, role: ViewerRole) -> TasksView:
    return {"tasks": [_task(task, role) for task in table.all(Task).values()]}


def _task(task: Task, role: ViewerRole) -> TaskView:
    return {
        "id": task.id,
        "name": task.name,
        "progress": task.progress,
        "target": task.target,
        "seconds": task.seconds,
        "can_close": role.gm,
    }


CLOCK = View(
    "clock", clock_view, reads=[Campaign], panels=[Panel("downtime/panel.html", "clock", region="strip", order=10)]
)
TASKS = View(
    "tasks", tasks_view, reads=[Task], panels=[Panel("downtime/panel.html", "tasks", region="alerts", order=40)]
)
