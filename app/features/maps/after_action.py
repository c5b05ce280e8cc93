"""What follows every command: the party's sight is updated, and it meets the characters who come into view."""

from dataclasses import replace
from itertools import compress
from typing import Literal

import numpy as np

from app.engine import Command, Seat, Table, Transaction
from app.features.characters.model import Character
from app.features.characters.naming import show
from app.features.maps.exploring import update_sight
from app.features.maps.geometry import areas
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.model import (
    DarkSight,
    DoorsAndLights,
    Paint,
    Scene,
    ShownScene,
    Token,
    Walls,
    Whereabouts,
    shown_scene,
)
from app.features.maps.movement import placement
from app.features.maps.visibility import Vision
from app.rules import BaseCommand, Refusal, _, join, ngettext

# Shares of the map. Uncovering less than _LARGE is ordinary play, such as opening the last room of many.
_LARGE, _ALL = 0.2, 0.9999
_Part = Literal["all", "most"] | None


def after_command(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    if not tx.table.all(Scene):
        return
    scenes, tokens = _touched(tx, start)
    for scene in scenes:
        _step_off_walls(tx, start, scene)
        update_sight(tx, start, scene)
    if shown := shown_scene(tx.table):
        _meet(tx, start, shown, None if shown in scenes else tokens)
    if actor.gm and isinstance(command, Command) and command.confirm is False:
        _ask_before_uncovering(start, tx.table)


def _touched(tx: Transaction, start: Table) -> tuple[list[Scene], list[Token]]:
    """The scenes on which sight may have changed, and tokens that may have come into it."""
    table, keys, tokens = tx.table, set[str](), list[Token]()
    for before, after in tx.changes.values():
        match record := after or before:
            case Scene():
                keys.add(record.id)
            case ShownScene() | Whereabouts() | Walls() | DoorsAndLights() | Paint():
                keys.add(record.scene)
            case Token():
                tokens += [after] if isinstance(after, Token) and after.character in table.all(Character) else []
                if _affects_sight(start, before) or _affects_sight(table, after):
                    keys.add(record.scene)
            case Character() if _party_facts(before) != _party_facts(after):
                keys.update(key for key in table.all(Scene) if Token.key(key, record.id) in table.all(Token))
            case DarkSight():
                keys.update(key for key in table.all(Scene) if Token.key(key, record.character) in table.all(Token))
    return [table.all(Scene)[key] for key in sorted(keys) if key in table.all(Scene)], tokens


def _affects_sight(table: Table, token: object) -> bool:
    if not isinstance(token, Token) or token.character not in table.all(Character):
        return False
    scene = table.all(Scene).get(token.scene)
    shines = scene and scene.dark and token.light and not token.is_hidden(table)
    return bool(scene and scene.fog == "sight" and (shines or token.is_in_party(table)))


def _party_facts(character: object) -> object:
    """What decides whether a character's token is hidden, and to whom it gives sight."""
    return isinstance(character, Character) and (
        character.exposure,
        character.npc,
        character.owner_id,
        character.borrower_id,
    )


def _step_off_walls(tx: Transaction, start: Table, scene: Scene) -> None:
    """Move aside any token of the party that a wall or a door has come to lie on, or it would see both sides."""
    if scene.fog != "sight" or not (party := scene.party(tx.table)):
        return
    on_walls = wall_geometry(tx.table, scene).solid.touches_each(np.array([token.point for token in party]))
    for token in compress(party, on_walls):
        if not _was_left_there(start, scene, token):
            # Only the party, since stepping round a hidden token would show where it is.
            at, others = token.point, [other for other in scene.party(tx.table) if other is not token]
            x, y = placement.nearest_place(tx.table, scene, at, at, token.size, others)
            tx.put(replace(token, x=x, y=y))


def _was_left_there(start: Table, scene: Scene, token: Token) -> bool:
    """Whether a GM dragged the token onto its wall, now or earlier. Nothing else puts a party's token on one."""
    old, was = scene.token(start, token.character), start.all(Scene).get(scene.id)
    if not (old and was and was.fog == "sight" and was.width == scene.width and old.is_in_party(start)):
        return False
    return wall_geometry(start, was).solid.touches(token.point)


def _meet(tx: Transaction, start: Table, scene: Scene, tokens: list[Token] | None = None) -> None:
    """Show the unmet characters whose tokens are in sight, of these or of all. One that is lent then looks around."""
    if tokens is None:
        tokens = Vision.of(tx.table, scene, None).maybe_in_sight(scene.tokens(tx.table))
    for token in tokens:
        character = tx.table.all(Character)[token.character]
        unmet = character.exposure == "unmet" and scene.token(tx.table, character.id) is token
        if unmet and Vision.of(tx.table, scene, None).is_in_sight(token):
            show(tx, character)
            if character.borrower_id:
                _step_off_walls(tx, start, scene)
                update_sight(tx, tx.table, scene)
                _meet(tx, start, scene)


def _ask_before_uncovering(before: Table, after: Table) -> None:
    """Refuse, with a question, to uncover most of the shown map at once. The question holds secrets: ask only a GM."""
    was, now = shown_scene(before), shown_scene(after)
    if not (was and now and was.id == now.id) or was.fog == "off":
        return
    old, new = Vision.of(before, was, None), Vision.of(after, now, None)
    part = None if old.known == new.known else _part_gained(_share_known(old), _share_known(new))
    in_sight = None if old.in_sight == new.in_sight else _part_gained(_share_in_sight(old), _share_in_sight(new))
    if not (part or in_sight):
        return
    exposed = len((_seen(new) - _seen(old)) & {token.id for token in was.tokens(before)})
    # Ground that the party has explored keeps no secret but who stands on it.
    if part or exposed:
        raise Refusal(_uncovering_question(part or in_sight, exposed), "confirm")


def _uncovering_question(part: _Part, tokens: int) -> str:
    if not tokens and part == "all":
        question = _("Show them the whole map?")
    elif not tokens:
        question = _("Show them most of what the fog hides?")
    elif part == "all":
        question = ngettext(
            "Show them the whole map, with {count:,} token that they cannot see now?",
            "Show them the whole map, with {count:,} tokens that they cannot see now?",
            tokens,
        )
    else:
        question = ngettext(
            "Show them most of what the fog hides, with {count:,} token that they cannot see now?",
            "Show them most of what the fog hides, with {count:,} tokens that they cannot see now?",
            tokens,
        )
    return join(" ", [_("The players have this scene on their screens."), question])


def _part_gained(had: float, has: float) -> _Part:
    """Whether a share of the scene has grown by all of what was left, or by most of it."""
    if had < _ALL <= has:
        return "all"
    return "most" if has - had > max(_LARGE, (1 - had) / 2) else None


def _share_known(vision: Vision) -> float:
    return 1 if vision.known is None else vision.known.share()


def _share_in_sight(vision: Vision) -> float:
    scene, area = vision.scene, vision.in_sight
    return 1 if area is None else areas.prepared(area).area / (scene.width * scene.height)


def _seen(vision: Vision) -> set[str]:
    return {token.id for token in vision.seen_tokens(vision.scene.tokens(vision.table))}
