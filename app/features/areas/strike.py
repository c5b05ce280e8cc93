"""Whom an attack on an area hits, and which of them the log may name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from app.engine import Seat, Table
from app.features.areas import shielding
from app.features.areas.footprint import Footprint
from app.features.characters.model import Character
from app.features.maps.geometry import grid
from app.features.maps.model import Scene, Token, viewable_scene
from app.features.maps.targeting import gap_from, is_present
from app.features.maps.visibility import Vision
from app.rules import Aim, Gap, Refusal, _, units_of


class Strike(NamedTuple):
    """Characters go by their ids, the nearest to the origin first."""

    gap: Gap
    """From the attacker to the origin."""
    seen: Sequence[str]
    unseen: Sequence[str]

    def stored(self, command: Mapping[str, Any]) -> dict[str, Any]:
        """What a roll's entry keeps, so that an amendment hits the same characters wherever they have gone."""
        targets = [*self.seen, *self.unseen]
        return {"command": {**command, "targets": targets}, "area": {"gap": self.gap, "unseen": self.unseen}}

    @classmethod
    def recalled(cls, table: Table, replay: Mapping[str, Any], targets: Sequence[str] | None) -> Self | None:
        """The strike of a stored roll, if it had one, with any other `targets` that the GM has picked."""
        if (stored := replay.get("area")) is None:
            return None
        first = replay["command"]["targets"]
        keys = dict.fromkeys([*(key for key in first if not targets or key in targets), *(targets or ())])
        unseen = [key for key in keys if key in stored["unseen"] and key in table.all(Character)]
        return cls(Gap(*stored["gap"]), [key for key in keys if key not in stored["unseen"]], unseen)


def map_of(table: Table, seat: Seat, aim: Aim) -> Scene:
    scene = viewable_scene(table, seat, aim.scene)
    scene.require_map()
    return scene


def catchable(table: Table, scene: Scene) -> list[Token]:
    """An area passes over the dead, who would take shares of its damage, and over those who are not really there."""
    living = (token for token in scene.tokens(table) if not table.all(Character)[token.character].sheet.is_dead)
    return [token for token in living if is_present(table, scene, token)]


def strike(
    table: Table,
    actor: Seat,
    attacker: str,
    aim: Aim,
    typed: float | None,
    melee: bool,
    require: Callable[[object, str], None],
) -> Strike:
    """`require` is `Moment.require`. No refusal depends on a token or a wall that the actor does not know of."""
    scene, character = map_of(table, actor, aim), table.all(Character)[attacker]
    footprint = Footprint.of(scene, aim, units_of(table.campaign.house_rules))
    walls, viewers = shielding.real_walls(table, scene, melee), _viewers(table, scene, actor)
    token, gap = scene.token(table, attacker), Gap(0)
    is_seen = token is not None and _is_seen(token, viewers)
    if not (actor.gm or is_seen):
        raise Refusal(_("{name} must be on this map to attack an area of it.", name=character.name))
    if token:
        start, end = grid.on_scene(scene, token.point), footprint.origin
        known = walls if actor.gm else shielding.walls_as_known(Vision.of(table, scene, actor), [start, end], melee)
        require(not (known and known.blocks(start, end)), _in_the_way(character, melee))
        # As for any attack, a penalty for range must not tell the players how far off an unseen attacker is.
        if is_seen or not character.is_met:
            gap = gap_from(table, scene, token, footprint.origin)
        if not actor.gm:
            footprint = replace(footprint, origin=shielding.impact(walls, start, end))
    if typed is not None and (actor.gm or typed > gap.distance):
        gap = Gap(typed)
    caught = shielding.caught(footprint, walls, catchable(table, scene))
    seen = [token.character for token in caught if _is_seen(token, viewers)]
    return Strike(gap, seen, [token.character for token in caught if token.character not in seen])


def _viewers(table: Table, scene: Scene, actor: Seat) -> list[tuple[Vision, Seat | None]]:
    """Those whose sight decides who is named: the player who attacks, or for a GM all who are shown the scene."""
    if not actor.gm:
        return [(Vision.of(table, scene, actor), actor)]
    if not scene.has_own_sight:
        return [(Vision.of(table, scene, None), None)] if scene.is_shown(table) else []
    return [(Vision.of(table, scene, seat), seat) for seat in scene.players(table)]


def _is_seen(token: Token, viewers: list[tuple[Vision, Seat | None]]) -> bool:
    return any(
        vision.sees_token(token) and (seat is None or vision.table.all(Character)[token.character].known_to(seat))
        for vision, seat in viewers
    )


def _in_the_way(attacker: Character, melee: bool) -> str:
    if melee:
        return _("A wall, a window or a closed door is between {name} and that place.", name=attacker.name)
    return _("A wall or a closed door is between {name} and that place.", name=attacker.name)
