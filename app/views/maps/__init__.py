"""Scenes, and what each viewer may see of them."""

from app.table.maps.records import Scene, Showing
from app.views.campaign import nobodys
from app.views.maps.scenes import scenes_view, showing_view
from app.views.standing import Part

MERGED = {"showing": Part(nobodys, showing_view), "scenes": Part(nobodys, scenes_view)}
FOLLOWERS: dict[type, tuple[str, ...]] = {Scene: ("showing", "scenes"), Showing: ("showing", "scenes")}
