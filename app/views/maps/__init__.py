"""Scenes, and what each viewer may see of them."""

from app.table.maps.records import Scene, Showing
from app.views.campaign import nobodys
from app.views.maps.scenes import scenes_view, showing_view
from app.views.maps.signals import signal_item
from app.views.maps.watching import MapChanges, Watch, ground_for, whole_map
from app.views.standing import Part

__all__ = ["MapChanges", "Watch", "ground_for", "signal_item", "whole_map"]

MERGED = {"showing": Part(nobodys, showing_view), "scenes": Part(nobodys, scenes_view)}
FOLLOWERS: dict[type, tuple[str, ...]] = {
    Scene: ("showing", "scenes"),
    Showing: ("showing", "scenes"),
}
