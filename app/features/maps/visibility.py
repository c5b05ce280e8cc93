"""What the players can see of a scene. They all see the same."""

from app.engine import Table
from app.features.characters.model import Character
from app.features.maps.geometry import areas
from app.features.maps.model import Area, Door, Paint, Scene, Sight, Token, shown_scene, shown_token

# In pixels. A closed door lies on the very edge of sight, and must count as seen.
DOOR_MARGIN = 1.0


def known_ground(table: Table, scene: Scene) -> Area | None:
    """The ground that the players see or remember. None is the whole scene."""
    if scene.fog != "sight":
        return ground_in_sight(table, scene)
    sight = Sight.of(table, scene)
    return sight.explored if sight.ground is None else sight.ground


def ground_in_sight(table: Table, scene: Scene) -> Area | None:
    """The ground on which the players see tokens. None is the whole scene."""
    if scene.fog == "off":
        return None
    return Paint.of(table, scene).revealed if scene.fog == "brush" else Sight.of(table, scene).live


def is_in_sight(table: Table, scene: Scene, token: Token) -> bool:
    """Whether the token's centre is in sight, or for a large token any of its corner cells. Never if it is hidden."""
    if token.is_hidden(table):
        return False
    area, out = ground_in_sight(table, scene), (token.size - 1) / 2 * scene.cell
    if area is None:
        return True
    corners = [(token.x + i, token.y + j) for i in (-out, out) for j in (-out, out)] if token.size >= 2 else []
    return any(areas.contains(area, point) for point in [token.point, *corners])


def sees_token(table: Table, scene: Scene, token: Token) -> bool:
    """Whether the players see a token, or on a private scene whether they would once it is shown."""
    met = table.all(Character)[token.character].shown or not scene.is_shown(table)
    return token.is_in_party(table) or (met and is_in_sight(table, scene, token))


def maybe_in_sight(table: Table, scene: Scene, tokens: list[Token]) -> list[Token]:
    """A quick first filter for hundreds of tokens: it drops the small ones out of sight, except the party's."""
    lit = areas.contains_each(ground_in_sight(table, scene), [token.point for token in tokens])
    return [t for t, is_lit in zip(tokens, lit, strict=True) if is_lit or t.size >= 2 or t.is_in_party(table)]


def seen_tokens(table: Table, scene: Scene, tokens: list[Token]) -> list[Token]:
    return [token for token in maybe_in_sight(table, scene, tokens) if sees_token(table, scene, token)]


def is_unseen_on_map(table: Table, character_id: str) -> bool:
    """Whether the character has a token on the shown map that is hidden or out of sight."""
    scene, token = shown_scene(table), shown_token(table, character_id)
    return bool(scene and token and not is_in_sight(table, scene, token))


def sees_door(table: Table, scene: Scene, door: Door) -> bool:
    if door.secret and door.state != "open":
        return False
    return areas.contains_each(ground_in_sight(table, scene), [door.middle], DOOR_MARGIN)[0]


def known_hindering(table: Table, scene: Scene) -> Area:
    """The hindering ground that the players know of."""
    hindering, known = Paint.of(table, scene).hindering, known_ground(table, scene)
    return hindering if known is None else areas.intersection(hindering, known)
