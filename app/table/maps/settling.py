"""After any change: what the party now sees, and whom it meets."""

from dataclasses import replace
from itertools import compress

import numpy as np

from app.table.action import Action
from app.table.maps import placing, seeing
from app.table.maps.barriers import barriers_of
from app.table.maps.finding import is_hidden, is_of_the_party, party_on, token_of, tokens_on
from app.table.maps.records import Fittings, Paint, Scene, Showing, Sight, Token, Walls
from app.table.maps.sight import looked_again, unnoticed_doors
from app.table.naming import show
from app.table.records import Character
from app.table.state import Table


def settle(action: Action, start: Table) -> None:
    if not action.table.scenes:
        return
    scenes, tokens = _touched(action, start)
    for scene in scenes:
        _clear_the_walls(action, start, scene)
        _look(action, start, scene)
    if shown := action.table.shown_scene:
        _meet(action, start, shown, tokens_on(action.table, shown) if shown in scenes else tokens)


def _touched(action: Action, start: Table) -> tuple[list[Scene], list[Token]]:
    """The scenes on which sight may have changed, and tokens that may have come into it."""
    table, keys, tokens = action.table, set[str](), list[Token]()
    for before, after in action.changes.values():
        match record := after or before:
            case Scene():
                keys.add(record.id)
            case Showing() | Walls() | Fittings() | Paint():
                keys.add(record.scene)
            case Token():
                tokens += [after] if isinstance(after, Token) and after.character in table.characters else []
                if _bears_on_sight(start, before) or _bears_on_sight(table, after):
                    keys.add(record.scene)
            case Character() if _role(before) != _role(after):
                theirs = [token for key in table.scenes if (token := table.tokens.get(Token.key(key, record.id)))]
                keys.update(token.scene for token in theirs)
    return [table.scenes[key] for key in sorted(keys) if key in table.scenes], tokens


def _bears_on_sight(table: Table, token: object) -> bool:
    if not isinstance(token, Token) or token.character not in table.characters:
        return False
    scene = table.scenes.get(token.scene)
    shines = scene and scene.dark and token.light and not is_hidden(table, token)
    return bool(scene and scene.fog == "sight" and (shines or is_of_the_party(table, token)))


def _role(character: object) -> object:
    return isinstance(character, Character) and (character.exposure, character.npc, character.borrower_id)


def _clear_the_walls(action: Action, start: Table, scene: Scene) -> None:
    """A party's token that a wall or a door has come to lie on steps aside, or it would see both sides."""
    if scene.fog != "sight" or not (party := party_on(action.table, scene)):
        return
    on_walls = barriers_of(action.table, scene).solid.touch(np.array([(token.x, token.y) for token in party]))
    for token in compress(party, on_walls):
        if not _was_left_there(start, scene, token):
            # Only the party, since stepping round a hidden token would show where it is.
            at, others = (token.x, token.y), [other for other in party_on(action.table, scene) if other is not token]
            x, y = placing.nearest_place(action.table, scene, at, at, token.size, others)
            action.put(replace(token, x=x, y=y))


def _was_left_there(start: Table, scene: Scene, token: Token) -> bool:
    """Whether a GM dragged it onto its wall, now or earlier. Nothing else puts a party's token on one."""
    old, was = token_of(start, scene, token.character), start.scenes.get(scene.id)
    if not (old and was and was.fog == "sight" and was.width == scene.width and is_of_the_party(start, old)):
        return False
    return barriers_of(start, was).solid.under((token.x, token.y))


def _look(action: Action, before: Table, scene: Scene) -> None:
    """`before` is the table as it was at the last look."""
    if scene.fog == "sight":
        sight = looked_again(action.table, scene)
        sight = replace(sight, unnoticed_doors=unnoticed_doors(before, action.table, scene, sight))
        if sight != action.table.find(Sight, sight.id):
            action.put(sight)


def _meet(action: Action, start: Table, scene: Scene, tokens: list[Token]) -> None:
    """An unmet character is shown once the players see its token. One that is lent to a player then looks around."""
    for token in tokens:
        character = action.table.characters[token.character]
        unmet = character.exposure == "unmet" and token_of(action.table, scene, character.id) is token
        if unmet and seeing.is_in_sight(action.table, scene, token):
            show(action, character)
            if character.borrower_id:
                _clear_the_walls(action, start, scene)
                _look(action, action.table, scene)
                _meet(action, start, scene, tokens_on(action.table, scene))
