"""Scenes, and what each viewer may see of them."""

from app.engine.views.viewer import Part, no_owners
from app.features.maps.model import Scene, ShownScene
from app.features.maps.views.scenes import scenes_view, showing_view
from app.features.maps.views.signals import signal_item
from app.features.maps.views.watching import MapChanges, Watch, ground_for, whole_map

__all__ = ["MapChanges", "Watch", "ground_for", "signal_item", "whole_map"]

MERGED = {"showing": Part(no_owners, showing_view), "scenes": Part(no_owners, scenes_view)}
FOLLOWERS: dict[type, tuple[str, ...]] = {
    Scene: ("showing", "scenes"),
    ShownScene: ("showing", "scenes"),
}
