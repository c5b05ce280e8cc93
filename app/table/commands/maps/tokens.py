"""Putting characters on a scene, and moving them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal

from pydantic import Field

from app.rules import Forbidden, Refusal
from app.table import turn_budget
from app.table.access import playable
from app.table.action import Action
from app.table.commands.base import Id
from app.table.commands.maps.base import OnAScene
from app.table.maps import areas, grid, limits, seeing
from app.table.maps.barriers import barriers_of
from app.table.maps.finding import is_of_the_party, token_of, tokens_on
from app.table.maps.inputs import Glow, Pixel, Size, Step, Trail
from app.table.maps.moving import measure, movable
from app.table.maps.records import Point, Scene, Token
from app.table.records import Seat
from app.table.state import Table

_CELLS_TRIED = 600


class AboutTokens(OnAScene):
    characters: list[Id] = Field(min_length=1, max_length=limits.MAX_TOKENS)

    @property
    def about(self) -> str | None:
        return self.characters[0] if len(self.characters) == 1 else None

    def tokens(self, table: Table, actor: Seat, scene: Scene) -> list[Token]:
        return [movable(table, actor, scene, key) for key in dict.fromkeys(self.characters)]


class PlaceTokens(AboutTokens):
    """Give characters tokens, each on the nearest free cell. A player can place their own."""

    label = "New token"

    type: Literal["place_tokens"]
    x: Pixel | None = None
    y: Pixel | None = None
    hidden: bool = Field(False, description="GM only.")

    def change(self, action: Action, actor: Seat, scene: Scene) -> None:
        if self.hidden and not actor.gm:
            raise Forbidden("Only the GM can hide a token.")
        characters = [playable(action.table, actor, key) for key in dict.fromkeys(self.characters)]
        absent = [character for character in characters if not token_of(action.table, scene, character.id)]
        if not actor.gm and not all(character.shown for character in characters):
            raise Forbidden("Only the GM can place a character whom the others have not met.")
        _make_room(action, actor, scene, len(absent))
        places = _free_cells(action.table, actor, scene, self._centre(action.table, actor, scene))
        for character, (x, y) in zip(absent, places, strict=False):
            key = Token.key(scene.id, character.id)
            action.put(Token(key, action.stamp()[1], scene.id, character.id, x, y, hidden=self.hidden))

    def _centre(self, table: Table, actor: Seat, scene: Scene) -> Point:
        asked = scene.width / 2 if self.x is None else self.x, scene.height / 2 if self.y is None else self.y
        if actor.gm or scene.fog == "off":
            return asked
        # Anywhere else would be a way to look behind the fog.
        for token in tokens_on(table, scene):
            if is_of_the_party(table, token):
                return token.x, token.y
        if scene.fog == "brush" and (known := seeing.known_ground(table, scene)):
            inside = areas.shared(known).representative_point()
            return asked if areas.holds(known, asked) else (inside.x, inside.y)
        raise Refusal("The GM places the party’s first token on this scene.")


def _make_room(action: Action, actor: Seat, scene: Scene, more: int) -> None:
    """A player's refusal must not count hidden tokens, so only those of the party count for them."""
    table = action.table
    if not actor.gm:
        party = sum(is_of_the_party(table, token) for token in tokens_on(table, scene))
        limits.within(party + more, limits.MAX_PARTY_TOKENS, "tokens placed by players")
        return
    if len(table.tokens) + more > limits.MAX_TOKENS:
        for token in table.tokens.values():
            if token.character not in table.characters:
                action.drop(token)
    limits.within(len(tokens_on(table, scene)) + more, limits.MAX_TOKENS, "tokens")
    limits.within(len(action.table.tokens) + more, limits.MAX_TOKENS_IN_ALL, "tokens", "A campaign")


def _free_cells(table: Table, actor: Seat, scene: Scene, centre: Point) -> Iterator[Point]:
    """On this side of the walls. When those run out, tokens share the centre."""
    centre = grid.on_scene(scene, centre)
    # Stepping round a hidden token would show where it is.
    there = (t for t in tokens_on(table, scene) if actor.gm or seeing.sees_token(table, scene, t))
    taken = {grid.snapped(scene, (token.x, token.y)) for token in there}
    known = None if actor.gm else seeing.known_ground(table, scene)
    walls = barriers_of(table, scene) if scene.fog == "sight" else None
    for place in islice(grid.around(scene, centre), _CELLS_TRIED):
        if place in taken or not seeing.within(known, place):
            continue
        if not walls or (areas.surrounds(walls.view(centre), place) and not walls.solid.between(centre, place)):
            taken.add(place)
            yield place
    while True:
        yield centre


class MoveTokens(OnAScene):
    """Drop tokens. Players move their own, within the walls and the turn; the GM moves any, anywhere."""

    label = "Move on the map"

    type: Literal["move_tokens"]
    moves: list[Step] = Field(min_length=1, max_length=limits.MAX_TOKENS)
    trail: Trail = Field([], description="Points that the pointer passed, for a way round a wall.")
    snap: bool = True
    free: bool = Field(False, description="GM only: spend nothing of the turn.")

    @property
    def about(self) -> str | None:
        return self.moves[0].character if len(self.moves) == 1 else None

    def change(self, action: Action, actor: Seat, scene: Scene) -> None:
        if self.free and not actor.gm:
            raise Forbidden("Only the GM can move a token for free.")
        if not actor.gm and len(self.moves) > limits.MAX_MOVED_BY_A_PLAYER:
            raise Refusal(f"A player can move at most {limits.MAX_MOVED_BY_A_PLAYER} tokens at once.")
        for step in self.moves:
            token = movable(action.table, actor, scene, step.character)
            if actor.gm and (self.free or len(self.moves) > 1):
                x, y = grid.landing(scene, (step.x, step.y), token.size, self.snap)
            else:
                x, y = self._walk(action, actor, scene, step)
            action.put(replace(token, x=x, y=y))

    def _walk(self, action: Action, actor: Seat, scene: Scene, step: Step) -> Point:
        """A GM's move that the rules would not allow is taken as setting the scene, and spends nothing."""
        move = measure(action.table, actor, scene, step, self.trail, self.snap)
        if move.objection and not actor.gm:
            raise Refusal(move.objection)
        if move.halves:
            turn_budget.walk(action, step.character, move.halves)
        return move.points[-1]


class EditTokens(AboutTokens):
    """Resize tokens, hide or show them, or give them a light to carry."""

    gm_only = "change a token"
    label = "Change to a token"

    type: Literal["edit_tokens"]
    size: Size | None = None
    hidden: bool | None = None
    light: Glow | None = None

    def change(self, action: Action, actor: Seat, scene: Scene) -> None:
        for token in self.tokens(action.table, actor, scene):
            x, y = token.x, token.y
            if self.size and grid.snapped(scene, (x, y), token.size) == (x, y):
                # Its top left cell stays, so that growing and shrinking again ends where it began.
                shift = (self.size - token.size) * scene.cell / 2 if scene.grid == "square" else 0
                x, y = grid.snapped(scene, (x + shift, y + shift), self.size)
            action.put(replace(token, x=x, y=y, **self.given("size", "hidden", "light")))
            if self.hidden is False and (character := action.table.characters[token.character]).exposure == "hidden":
                action.put(replace(character, exposure="unmet"))


class RemoveTokens(AboutTokens):
    """Take tokens off a scene. Their characters stay."""

    gm_only = "remove a token"
    label = "Removal of a token"

    type: Literal["remove_tokens"]

    def change(self, action: Action, actor: Seat, scene: Scene) -> None:
        for token in self.tokens(action.table, actor, scene):
            action.drop(token)
