"""The GM's folders. Each feature that has a list declares a `FolderKind`, and the rest is here."""

from app.engine import Feature
from app.features.folders import commands, routes, views

FEATURE = Feature(commands=[commands], routes=[routes.api, routes.fragments], filters=[views.in_folders])
