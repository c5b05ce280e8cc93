"""Finding a scene, and what is on it."""

from typing import TypeVar

from app.engine import Seat, Table
from app.features.characters.model import Character
from app.features.maps.model import DoorsAndLights, Drawing, Paint, Scene, Sight, Token, Walls, is_scene_shown
from app.rules import Missing

L = TypeVar("L", Walls, DoorsAndLights, Paint, Sight)


def viewable(table: Table, seat: Seat, scene_id: str) -> Scene:
    scene = table.all(Scene).get(scene_id)
    if scene and (seat.gm or is_scene_shown(table, scene_id)):
        return scene
    raise Missing("There is no such scene, or it is not being shown.")


def layer(table: Table, kind: type[L], scene: Scene) -> L:
    """An empty one until something is put on it."""
    found = table.find(kind, kind.key(scene.id))
    return found if isinstance(found, kind) else kind(kind.key(scene.id), scene.position, scene.id)


def token_of(table: Table, scene: Scene, character_id: str) -> Token | None:
    return table.all(Token).get(Token.key(scene.id, character_id)) if character_id in table.all(Character) else None


def tokens_on(table: Table, scene: Scene) -> list[Token]:
    return [
        token
        for token in table.all(Token).values()
        if token.scene == scene.id and token.character in table.all(Character)
    ]


def drawings_on(table: Table, scene: Scene) -> list[Drawing]:
    return [drawing for drawing in table.all(Drawing).values() if drawing.scene == scene.id]


def is_hidden(table: Table, token: Token) -> bool:
    return token.hidden or table.all(Character)[token.character].exposure == "hidden"


def is_of_the_party(table: Table, token: Token) -> bool:
    """Players always see it, and see what it sees."""
    character = table.all(Character)[token.character]
    return not token.hidden and character.shown and (not character.npc or character.borrower_id is not None)


def party_on(table: Table, scene: Scene) -> list[Token]:
    return [token for token in tokens_on(table, scene) if is_of_the_party(table, token)]
