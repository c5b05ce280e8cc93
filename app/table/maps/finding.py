"""Finding a scene, and what is on it."""

from collections.abc import Iterator
from typing import TypeVar

from app.rules import Missing
from app.table.maps.records import Drawing, Fittings, Paint, Scene, Sight, Token, Walls
from app.table.records import Seat
from app.table.state import Table

L = TypeVar("L", Walls, Fittings, Paint, Sight)


def viewable(table: Table, seat: Seat, scene_id: str) -> Scene:
    scene = table.scenes.get(scene_id)
    if scene and (seat.gm or table.shows(scene_id)):
        return scene
    raise Missing("There is no such scene, or it is not being shown.")


def layer(table: Table, kind: type[L], scene: Scene) -> L:
    """An empty one until something is put on it."""
    found = table.find(kind, kind.key(scene.id))
    return found if isinstance(found, kind) else kind(kind.key(scene.id), scene.position, scene.id)


def token_of(table: Table, scene: Scene, character_id: str) -> Token | None:
    return table.tokens.get(Token.key(scene.id, character_id)) if character_id in table.characters else None


def tokens_on(table: Table, scene: Scene) -> list[Token]:
    return [token for token in table.tokens.values() if token.scene == scene.id and token.character in table.characters]


def drawings_on(table: Table, scene: Scene) -> list[Drawing]:
    return [drawing for drawing in table.drawings.values() if drawing.scene == scene.id]


def is_hidden(table: Table, token: Token) -> bool:
    return token.hidden or table.characters[token.character].exposure == "hidden"


def is_of_the_party(table: Table, token: Token) -> bool:
    """Players always see it, and see what it sees."""
    character = table.characters[token.character]
    return not token.hidden and character.shown and (not character.npc or character.borrower_id is not None)


def party_on(table: Table, scene: Scene) -> list[Token]:
    return [token for token in tokens_on(table, scene) if is_of_the_party(table, token)]


def pictures_in_use(table: Table) -> set[str]:
    """Those of scenes, with any that undo or redo could bring back."""
    return {picture for picture in (*(s.picture for s in table.scenes.values()), *_in_history(table)) if picture}


def _in_history(table: Table) -> Iterator[str | None]:
    for edit in (edit for act in table.acts.values() for edit in act.edits if edit["kind"] == "Scene"):
        for value in (edit[side] for side in ("before", "after") if side in edit):
            if edit["path"] in ([], ["picture"]):
                yield value if edit["path"] else value["picture"]
