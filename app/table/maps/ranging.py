"""How far apart two characters stand on the scene that is shown."""

from app.rules import Gap, units_of
from app.table.maps import grid, seeing
from app.table.maps.finding import token_of
from app.table.state import Table


def gap_between(table: Table, first: str, second: str, in_public: bool) -> Gap | None:
    """From edge to edge, plus a cell. What is worked out in public must not rest on a token that players cannot see."""
    scene = table.shown_scene
    if scene is None or scene.kind == "mood":
        return None
    one, other = token_of(table, scene, first), token_of(table, scene, second)
    if not (one and other) or (in_public and not all(seeing.sees_token(table, scene, t) for t in (one, other))):
        return None
    between = grid.cells_between(scene, (one.x, one.y), (other.x, other.y))
    cells = max(0, grid.tidy(between - (max(1, one.size) + max(1, other.size)) / 2 + 1))
    return Gap(grid.in_units(scene, cells, units_of(table.campaign.house_rules)), grid.is_adjacent(cells))


def stands_in_fog(table: Table, character_id: str) -> bool:
    """Whether players see their token on a map with fog, where anyone whom they do not see may be far away."""
    scene = table.shown_scene
    token = token_of(table, scene, character_id) if scene and scene.kind != "mood" and scene.fog != "off" else None
    return bool(scene and token and seeing.sees_token(table, scene, token))
