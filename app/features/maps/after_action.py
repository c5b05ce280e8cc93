"""After any change: what the party now sees, and whom it meets."""

from dataclasses import replace
from itertools import compress

import numpy as np

from app.engine import Command, Seat, Table, Transaction
from app.features.characters.model import Character
from app.features.characters.naming import show
from app.features.maps import visibility
from app.features.maps.geometry import areas
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.line_of_sight import looked_again, unnoticed_doors
from app.features.maps.model import (
    Area,
    DoorsAndLights,
    Paint,
    Scene,
    ShownScene,
    Sight,
    Token,
    Walls,
    is_hidden,
    is_in_party,
    party_on,
    shown_scene,
    token_of,
    tokens_on,
)
from app.features.maps.movement import placement
from app.rules import BaseCommand, Refusal


def after_command(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    settle(tx, start)
    if actor.gm and isinstance(command, Command) and command.confirm is False:
        require_still_covered(start, tx.table)


def settle(tx: Transaction, start: Table) -> None:
    if not tx.table.all(Scene):
        return
    scenes, tokens = _touched(tx, start)
    for scene in scenes:
        _clear_the_walls(tx, start, scene)
        _look(tx, start, scene)
    if shown := shown_scene(tx.table):
        _meet(tx, start, shown, tokens_on(tx.table, shown) if shown in scenes else tokens)


def _touched(tx: Transaction, start: Table) -> tuple[list[Scene], list[Token]]:
    """The scenes on which sight may have changed, and tokens that may have come into it."""
    table, keys, tokens = tx.table, set[str](), list[Token]()
    for before, after in tx.changes.values():
        match record := after or before:
            case Scene():
                keys.add(record.id)
            case ShownScene() | Walls() | DoorsAndLights() | Paint():
                keys.add(record.scene)
            case Token():
                tokens += [after] if isinstance(after, Token) and after.character in table.all(Character) else []
                if _bears_on_sight(start, before) or _bears_on_sight(table, after):
                    keys.add(record.scene)
            case Character() if _role(before) != _role(after):
                theirs = [
                    token for key in table.all(Scene) if (token := table.all(Token).get(Token.key(key, record.id)))
                ]
                keys.update(token.scene for token in theirs)
    return [table.all(Scene)[key] for key in sorted(keys) if key in table.all(Scene)], tokens


def _bears_on_sight(table: Table, token: object) -> bool:
    if not isinstance(token, Token) or token.character not in table.all(Character):
        return False
    scene = table.all(Scene).get(token.scene)
    shines = scene and scene.dark and token.light and not is_hidden(table, token)
    return bool(scene and scene.fog == "sight" and (shines or is_in_party(table, token)))


def _role(character: object) -> object:
    return isinstance(character, Character) and (character.exposure, character.npc, character.borrower_id)


def _clear_the_walls(tx: Transaction, start: Table, scene: Scene) -> None:
    """A party's token that a wall or a door has come to lie on steps aside, or it would see both sides."""
    if scene.fog != "sight" or not (party := party_on(tx.table, scene)):
        return
    on_walls = wall_geometry(tx.table, scene).solid.touch(np.array([(token.x, token.y) for token in party]))
    for token in compress(party, on_walls):
        if not _was_left_there(start, scene, token):
            # Only the party, since stepping round a hidden token would show where it is.
            at, others = (token.x, token.y), [other for other in party_on(tx.table, scene) if other is not token]
            x, y = placement.nearest_place(tx.table, scene, at, at, token.size, others)
            tx.put(replace(token, x=x, y=y))


def _was_left_there(start: Table, scene: Scene, token: Token) -> bool:
    """Whether a GM dragged it onto its wall, now or earlier. Nothing else puts a party's token on one."""
    old, was = token_of(start, scene, token.character), start.all(Scene).get(scene.id)
    if not (old and was and was.fog == "sight" and was.width == scene.width and is_in_party(start, old)):
        return False
    return wall_geometry(start, was).solid.under((token.x, token.y))


def _look(tx: Transaction, before: Table, scene: Scene) -> None:
    """`before` is the table as it was at the last look."""
    if scene.fog == "sight":
        sight = looked_again(tx.table, scene)
        sight = replace(sight, unnoticed_doors=unnoticed_doors(before, tx.table, scene, sight))
        if sight != tx.table.find(Sight, sight.id):
            tx.put(sight)


def _meet(tx: Transaction, start: Table, scene: Scene, tokens: list[Token]) -> None:
    """An unmet character is shown once the players see its token. One that is lent to a player then looks around."""
    for token in tokens:
        character = tx.table.all(Character)[token.character]
        unmet = character.exposure == "unmet" and token_of(tx.table, scene, character.id) is token
        if unmet and visibility.is_in_sight(tx.table, scene, token):
            show(tx, character)
            if character.borrower_id:
                _clear_the_walls(tx, start, scene)
                _look(tx, tx.table, scene)
                _meet(tx, start, scene, tokens_on(tx.table, scene))


# Shares of the map. Uncovering less than _LARGE is ordinary play, such as opening the last room of many.
_LARGE = 0.2
_ALL = 0.9999


def require_still_covered(before: Table, after: Table) -> None:
    """Refuses with a question. Only a GM may be asked, since the question tells of what the players cannot see."""
    was, now = shown_scene(before), shown_scene(after)
    if not (was and now and was.id == now.id) or was.fog == "off":
        return
    part = _part_gained(was, visibility.known_ground(before, was), now, visibility.known_ground(after, now))
    in_sight = _part_gained(was, visibility.ground_in_sight(before, was), now, visibility.ground_in_sight(after, now))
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
    return 1 if area is None else areas.prepared(area).area / (scene.width * scene.height)


def _seen(table: Table, scene: Scene) -> set[str]:
    return {token.id for token in tokens_on(table, scene) if visibility.sees_token(table, scene, token)}
