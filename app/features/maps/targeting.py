"""How far apart two characters stand on the scene that they are on, and whether one can strike the other."""

import math
from typing import NamedTuple

from app.engine import Seat, Table
from app.features.characters.model import Character, player_of
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.obstacles import Obstacles
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.model import Point, Scene, Token, Whereabouts, shown_scene, shown_scenes
from app.features.maps.visibility import Vision
from app.rules import Gap, units_of


def scene_of(table: Table, seat: Seat | None, *character_ids: str) -> Scene | None:
    """Where a seat acts with these characters. A player acts on their own scene.

    A GM acts on the shown scene that has tokens for most of them. A hero who was sent away has left a token behind, so
    of two such scenes it is the one that their player is on.
    """
    if (seat and not seat.gm) or not table.all(Whereabouts):
        return shown_scene(table, seat)
    played_on = (shown_scene(table, player) for key in character_ids if (player := player_of(table, key)))
    scenes = [*filter(None, played_on), *shown_scenes(table)]
    return max(scenes, key=lambda scene: sum(bool(_token(table, scene, key)) for key in character_ids), default=None)


def is_present(table: Table, scene: Scene, token: Token) -> bool:
    """Whether a token stands for its character. One of a hero who is away, or who plays on another scene, does not."""
    player = player_of(table, token.character)
    other = shown_scene(table, player) if player and scene.is_shown(table) else None
    is_elsewhere = other and other.id != scene.id and _token(table, other, token.character)
    return not (table.all(Character)[token.character].away or is_elsewhere)


def _token(table: Table, scene: Scene, character_id: str) -> Token | None:
    """A picture for mood has none."""
    return None if scene.kind == "mood" else scene.token(table, character_id)


class Pair(NamedTuple):
    """The tokens of someone who acts and of their target, as the acting seat sees them. A GM has the party's vision."""

    vision: Vision | None
    one: Token | None
    other: Token | None

    @classmethod
    def of(cls, table: Table, seat: Seat | None, first: str, second: str) -> "Pair":
        if scene := scene_of(table, seat, first, second):
            return cls(Vision.of(table, scene, seat), _token(table, scene, first), _token(table, scene, second))
        return cls(None, None, None)

    def _is_seen(self, token: Token | None) -> bool:
        return bool(self.vision and token and self.vision.sees_token(token))

    @property
    def has_walls(self) -> bool:
        return self.vision is not None and self.vision.scene.fog == "sight"

    @property
    def is_out_of_sight(self) -> bool:
        """Whether the actor's token is seen and the target's is not. That the target has none is kept secret too."""
        return self._is_seen(self.one) and not self._is_seen(self.other)

    def gap(self, in_public: bool) -> Gap | None:
        """With `in_public`, None unless both tokens are seen."""
        vision, one, other = self
        if not (vision and one and other) or (in_public and not (self._is_seen(one) and self._is_seen(other))):
            return None
        return gap_from(vision.table, vision.scene, one, other.point, other.size)

    def is_walled_off(self, melee: bool, for_gm: bool) -> bool:
        """Whether no straight line runs from the actor's centre to any part of the target.

        For a player an unseen token counts as none, since the answer would tell where it is.
        """
        vision, one, other = self
        if not (vision and one and other and self.has_walls):
            return False
        if not (for_gm or (self._is_seen(one) and self._is_seen(other))):
            return False
        scene, barriers = vision.scene, wall_geometry(vision.table, vision.scene)
        obstacles = barriers.solid if melee else barriers.opaque
        return is_shielded(scene, obstacles, grid.on_scene(scene, one.point), other)


def is_shielded(scene: Scene, walls: Obstacles, start: Point, token: Token) -> bool:
    """Whether no straight line runs from a point to any part of a token."""
    centre = grid.on_scene(scene, token.point)
    if not walls.blocks(start, centre):
        return False
    # The part of a token that overlaps a wall and sticks out beyond it is no part of the target.
    radius = token.size * scene.cell / 2
    # A power of two, so that the tokens around one blast share a few cached views.
    reach = 2.0 ** math.ceil(math.log2(2 * (math.dist(start, centre) + radius)))
    return bool(areas.simplified(walls.view(centre, radius) & walls.view(start, reach)).is_empty)


def gap_from(table: Table, scene: Scene, token: Token, point: Point, size: float = 1) -> Gap:
    """The distance from a token's edge to that of one of this size at a point, plus a cell."""
    between = grid.cells_between(scene, token.point, point)
    cells = max(0, grid.tidy(between - (max(1, token.size) + max(1, size)) / 2 + 1))
    return Gap(grid.in_units(scene, cells, units_of(table.campaign.house_rules)), grid.is_adjacent(cells))


def is_in_view(table: Table, attacker_id: str, target_id: str) -> bool:
    """Whether the target's player, or with none any player, has met the attacker and sees any token that it has."""
    attacker, player = table.all(Character)[attacker_id], player_of(table, target_id)
    if not (attacker.is_met_by(player.id) if player and not player.gm else attacker.is_met):
        return False
    scene = scene_of(table, None, target_id, attacker_id)
    token = scene and _token(table, scene, attacker_id)
    return not (scene and token) or Vision.of(table, scene, player).sees_token(token)
