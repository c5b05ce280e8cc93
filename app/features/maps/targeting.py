"""How far apart two characters stand on the scene that is shown, and whether one can strike the other."""

import math

from app.engine import Table
from app.features.characters.model import Character
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.model import shown_scene, shown_token
from app.features.maps.visibility import Vision
from app.rules import Gap, units_of


def gap_between(table: Table, first: str, second: str, in_public: bool) -> Gap | None:
    """The distance from edge to edge, plus a cell. With `in_public`, None if the players cannot see both tokens."""
    scene, one, other = shown_scene(table), shown_token(table, first), shown_token(table, second)
    if not (scene and one and other):
        return None
    if in_public and not all(Vision.of(table, scene, None).sees_token(token) for token in (one, other)):
        return None
    between = grid.cells_between(scene, one.point, other.point)
    cells = max(0, grid.tidy(between - (max(1, one.size) + max(1, other.size)) / 2 + 1))
    return Gap(grid.in_units(scene, cells, units_of(table.campaign.house_rules)), grid.is_adjacent(cells))


def _is_seen(table: Table, character_id: str) -> bool:
    scene, token = shown_scene(table), shown_token(table, character_id)
    return bool(scene and token and Vision.of(table, scene, None).sees_token(token))


def is_in_view(table: Table, character_id: str) -> bool:
    """Whether the players know of a character and, if it has a token, see that."""
    return table.all(Character)[character_id].shown and (
        not shown_token(table, character_id) or _is_seen(table, character_id)
    )


def is_out_of_sight(table: Table, actor: str, target: str) -> bool:
    """Whether the players see the actor's token and not the target's. That the target has none is kept secret too."""
    return _is_seen(table, actor) and not _is_seen(table, target)


def are_walls_in_force(table: Table) -> bool:
    scene = shown_scene(table)
    return scene is not None and scene.fog == "sight"


def is_walled_off(table: Table, attacker: str, target: str, melee: bool, for_gm: bool) -> bool:
    """Whether no straight line runs from the attacker's centre to any part of the target.

    For a player an unseen token counts as none, since the answer would tell where it is.
    """
    scene, one, other = shown_scene(table), shown_token(table, attacker), shown_token(table, target)
    if not (scene and one and other and are_walls_in_force(table)):
        return False
    if not (for_gm or (_is_seen(table, attacker) and _is_seen(table, target))):
        return False
    barriers = wall_geometry(table, scene)
    obstacles = barriers.solid if melee else barriers.opaque
    start, end = (grid.on_scene(scene, token.point) for token in (one, other))
    if not obstacles.blocks(start, end):
        return False
    # The part of a token that overlaps a wall and sticks out beyond it is no part of the target.
    radius = other.size * scene.cell / 2
    body = obstacles.view(end, radius)
    return bool(areas.simplified(body & obstacles.view(start, 2 * (math.dist(start, end) + radius))).is_empty)
