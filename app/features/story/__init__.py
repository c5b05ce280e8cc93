"""The story so far: game nights, search, recaps and dice statistics."""

from app.engine import Feature
from app.features.story import commands, routes, schema

FEATURE = Feature(
    commands=[commands],
    routes=[routes.api, routes.fragments],
    after_command=commands.log_shown_scene,
    on_log_rewrite=schema.reindex,
)
