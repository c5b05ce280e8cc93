"""The story clock and the long tasks."""

from app.engine import Table
from app.engine.views.viewer import View, ViewerRole
from app.features.rolls.model import Task


def clock_view(table: Table, key: str, role: ViewerRole) -> View:
    return {"clock": table.campaign.clock}


def tasks_view(table: Table, key: str, role: ViewerRole) -> View:
    tasks = [
        {
            "id": task.id,
            "name": task.name,
            "progress": task.progress,
            "target": task.target,
            "seconds": task.seconds,
            "can_close": role.gm,
        }
        for task in table.all(Task).values()
    ]
    return {"tasks": tasks}
