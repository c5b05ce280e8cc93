"""The features of this server, by their folders in `app/features`. Each comes after those that it imports."""

from importlib import import_module

from app.engine import Features

NAMES = (
    "seats",
    "undo",
    "folders",
    "characters",
    "encounters",
    "maps",
    "areas",
    "rolls",
    "saved_rolls",
    "sheets",
    "tracker",
    "forecast",
    "downtime",
    "safety",
    "campaigns",
    "character_files",
    "game_editor",
    "journal",
    "random_tables",
    "chat",
    "picture_library",
    "props",
    "pins",
    "sounds",
    "loot",
    "story",
    "search",
    "desk",
    "clocks",
    "sharing",
)

FEATURES = Features(import_module(f"app.features.{name}").FEATURE for name in NAMES)
