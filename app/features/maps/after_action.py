"""What follows every command: sight is updated, and players meet those who come into view."""

from dataclasses import replace
from itertools import compress

import numpy as np

from app.engine import Command, Seat, Table, Transaction
from app.features.characters.model import Character, player_of
from app.features.characters.naming import meet
from app.features.maps.commands.scenes import bring_back
from app.features.maps.exploring import drop_own_sights, update_sight
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.meeting import meet_on_scene
from app.features.maps.model import (
    DarkSight,
    DoorsAndLights,
    Paint,
    Scene,
    ShownScene,
    Token,
    Walls,
    Whereabouts,
    is_split,
    shown_scene,
    shown_scenes,
)
from app.features.maps.movement import placement
from app.features.maps.uncovering import ask_before_uncovering
from app.features.maps.visibility import Vision
from app.rules import BaseCommand


def after_command(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    if tx.table.seats is not start.seats or tx.table.all(Whereabouts) is not start.all(Whereabouts):
        _settle_seats(tx)
    if not tx.table.all(Scene):
        return
    scenes, tokens = _touched(tx, start)
    for scene in scenes:
        _step_off_walls(tx, start, scene)
        update_sight(tx, start, scene)
    for scene in shown_scenes(tx.table) if scenes or tokens else ():
        _meet(tx, start, scene, None if scene in scenes else tokens)
    if scenes and actor.gm and isinstance(command, Command) and command.confirm is False:
        ask_before_uncovering(start, tx.table, scenes)


def on_join(tx: Transaction) -> None:
    """A new player meets those who are in sight on the table's scene."""
    if is_split(tx.table) and (scene := shown_scene(tx.table)):
        meet_on_scene(tx, scene)


def drop_seat(tx: Transaction, seat: Seat) -> None:
    bring_back(tx, seat)
    drop_own_sights(tx, seat)


def _settle_seats(tx: Transaction) -> None:
    """A GM is on no scene apart. With a player fewer, all who are left may have met a character."""
    for sent in tx.table.all(Whereabouts).values():
        if not tx.table.seats[sent.seat_id].is_player:
            tx.drop(sent)
    for key in [key for key, character in tx.table.all(Character).items() if character.witnesses]:
        meet(tx, tx.table.all(Character)[key], ())


def _touched(tx: Transaction, start: Table) -> tuple[list[Scene], list[Token]]:
    """The scenes on which sight may have changed, and tokens that may have come into it."""
    table, keys, tokens = tx.table, set[str](), list[Token]()
    for before, after in tx.changes.values():
        match record := after or before:
            case Scene():
                keys.add(record.id)
            case Whereabouts() | Seat():
                keys.update(scene.id for scene in shown_scenes(table))
            case ShownScene() | Walls() | DoorsAndLights() | Paint():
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
        character.met_by,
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
            # Only those that its player always sees, since stepping round any other would show where that is.
            vision = Vision.of(tx.table, scene, player_of(tx.table, token.character))
            at, others = token.point, [other for other in vision.eyes() if other is not token]
            x, y = placement.nearest_place(tx.table, scene, at, at, token.size, others)
            tx.put(replace(token, x=x, y=y))


def _was_left_there(start: Table, scene: Scene, token: Token) -> bool:
    """Whether a GM dragged the token onto its wall, now or earlier. Nothing else puts a party's token on one."""
    old, was = scene.token(start, token.character), start.all(Scene).get(scene.id)
    if not (old and was and was.fog == "sight" and was.width == scene.width and old.is_in_party(start)):
        return False
    return wall_geometry(start, was).solid.touches(token.point)


def _meet(tx: Transaction, start: Table, scene: Scene, tokens: list[Token] | None = None) -> None:
    """Let the players meet those whom they see, of these tokens or of all. One that is lent then looks around."""
    if any(character.borrower_id for character in meet_on_scene(tx, scene, tokens)):
        _step_off_walls(tx, start, scene)
        update_sight(tx, tx.table, scene)
        _meet(tx, start, scene)
