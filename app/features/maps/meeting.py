"""Which players meet an unmet character: those who see its token, or without one those whom it fights."""

from collections.abc import Iterable

from app.engine import Table, Transaction
from app.features.characters.model import Character
from app.features.characters.naming import meet, show
from app.features.characters.views import players_of
from app.features.maps.model import Scene, Token, Whereabouts, is_split, shown_scenes
from app.features.maps.visibility import Vision


def meet_on_scene(tx: Transaction, scene: Scene, tokens: list[Token] | None = None) -> list[Character]:
    """Let a shown scene's players meet those whom they see, of these tokens or of all. Returns who was met."""
    characters, met = tx.table.all(Character), dict[str, Character]()
    present = scene.tokens(tx.table) if tokens is None else [token for token in tokens if token.scene == scene.id]
    if not (unmet := [token for token in present if characters[token.character].exposure == "unmet"]):
        return []
    witnesses: dict[str, list[str]] = {}
    for vision in Vision.of(tx.table, scene, None).of_each_player:
        seats = [vision.seat_id] if vision.seat_id else [seat.id for seat in scene.players(tx.table)]
        for token in vision.maybe_in_sight(unmet):
            if vision.is_in_sight(token) or vision.looks_through(token):
                witnesses.setdefault(token.id, []).extend(seats)
    together = not (scene.has_own_sight or tx.table.all(Whereabouts))
    for token in (token for token in unmet if token.id in witnesses):
        # Meeting one can renumber another, so each is read afresh.
        character = tx.table.all(Character)[token.character]
        if together:
            show(tx, character)
        else:
            meet(tx, character, witnesses[token.id])
        if tx.table.all(Character)[character.id] is not character:
            met[character.id] = character
    return list(met.values())


def meet_in_fight(tx: Transaction, character: Character, members: Iterable[str]) -> None:
    """An unmet character joins a fight with these members."""
    if placed := _tokens_shown(tx.table, character):
        for scene, token in placed:
            meet_on_scene(tx, scene, [token])
    elif is_split(tx.table):
        seats = {seat for key in members for seat in players_of(tx.table.all(Character)[key]) if seat}
        meet(tx, character, seats)
    else:
        show(tx, character)


def _tokens_shown(table: Table, character: Character) -> list[tuple[Scene, Token]]:
    """Its tokens on the players' screens. A picture for mood has none."""
    maps = (scene for scene in shown_scenes(table) if scene.kind != "mood")
    return [(scene, token) for scene in maps if (token := scene.token(table, character.id))]
