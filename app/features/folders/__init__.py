"""The GM's folders. A feature declares `FoldersAndPictures` for its list, and the rest is here."""

from app.engine import Feature
from app.features.folders import commands, routes, views

FEATURE = Feature(commands=[commands], routes=[routes.api, routes.fragments], filters=[views.in_folders])
