"""Asking the GM before one action uncovers most of the map that the players have on their screens."""

from app.engine import Table
from app.features.maps import areas, seeing
from app.features.maps.finding import tokens_on
from app.features.maps.model import Area, Scene, shown_scene
from app.rules import Refusal

# Shares of the map. Uncovering less than _LARGE is ordinary play, such as opening the last room of many.
_LARGE = 0.2
_ALL = 0.9999


def require_still_covered(before: Table, after: Table) -> None:
    """Refuses with a question. Only a GM may be asked, since the question tells of what the players cannot see."""
    was, now = shown_scene(before), shown_scene(after)
    if not (was and now and was.id == now.id) or was.fog == "off":
        return
    part = _part_gained(was, seeing.known_ground(before, was), now, seeing.known_ground(after, now))
    in_sight = _part_gained(was, seeing.ground_in_sight(before, was), now, seeing.ground_in_sight(after, now))
    if not (part or in_sight):
        return
    exposed = len((_seen(after, now) - _seen(before, was)) & {token.id for token in tokens_on(before, was)})
    # Ground that the party has explored keeps no secret but who stands on it.
    if part or exposed:
        tokens = f", with {exposed:,} token{'s' * (exposed > 1)} that they cannot see now" if exposed else ""
        question = f"The players have this scene on their screens. Show them {part or in_sight}{tokens}?"
        raise Refusal(question, "confirm")


def _part_gained(was: Scene, old: Area | None, now: Scene, new: Area | None) -> str | None:
    """What the growth of an area comes to, in words, if it takes in all that was left or most of it."""
    if old == new:
        return None
    had, has = _share(was, old), _share(now, new)
    if had < _ALL <= has:
        return "the whole map"
    return "most of what the fog hides" if has - had > max(_LARGE, (1 - had) / 2) else None


def _share(scene: Scene, area: Area | None) -> float:
    return 1 if area is None else areas.shared(area).area / (scene.width * scene.height)


def _seen(table: Table, scene: Scene) -> set[str]:
    return {token.id for token in tokens_on(table, scene) if seeing.sees_token(table, scene, token)}
