"""After any change: what the party now sees, and whom it meets."""

from app.table.action import Action
from app.table.maps import seeing
from app.table.maps.finding import is_hidden, is_of_the_party, token_of, tokens_on
from app.table.maps.records import Fittings, Paint, Scene, Showing, Sight, Token, Walls
from app.table.maps.sight import looked_again
from app.table.naming import show
from app.table.records import Character
from app.table.state import Table


def settle(action: Action, start: Table) -> None:
    if not action.table.scenes:
        return
    scenes, tokens = _touched(action, start)
    for scene in scenes:
        _look(action, scene)
    if shown := action.table.shown_scene:
        _meet(action, shown, tokens_on(action.table, shown) if shown in scenes else tokens)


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


def _look(action: Action, scene: Scene) -> None:
    if scene.fog == "sight" and (sight := looked_again(action.table, scene)) != action.table.find(Sight, sight.id):
        action.put(sight)


def _meet(action: Action, scene: Scene, tokens: list[Token]) -> None:
    """An unmet character is shown once the players see its token. One that is lent to a player then looks around."""
    for token in tokens:
        character = action.table.characters[token.character]
        unmet = character.exposure == "unmet" and token_of(action.table, scene, character.id) is token
        if unmet and seeing.is_in_sight(action.table, scene, token):
            show(action, character)
            if character.borrower_id:
                _look(action, scene)
                _meet(action, scene, tokens_on(action.table, scene))
