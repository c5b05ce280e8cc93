"""Scenes, and what each viewer may see of them."""

from app.views.standing import Part

MERGED: dict[str, Part] = {}
