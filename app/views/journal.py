"""The journal's pages as a list, the outline, and the handout."""

from app.views.standing import Part

MERGED: dict[str, Part] = {}
FOLLOWERS: dict[type, tuple[str, ...]] = {}
"""The parts that a change to each kind of record may alter."""
