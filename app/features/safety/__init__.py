"""The X-Card, lines and veils, check-ins, and stars and wishes."""

from app.engine import Feature, pause
from app.engine.feature import TimedTask
from app.features.safety import commands, routes, tools, views
from app.features.safety.model import Safety

FEATURE = Feature(
    records=[Safety],
    commands=[pause, commands],
    routes=[routes.router],
    views=[views.PAUSE, views.SAFETY],
    timed_tasks=[TimedTask(tools.is_due, tools.run_due)],
    on_resume=tools.record_resume,
)
