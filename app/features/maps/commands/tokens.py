"""Putting characters on a scene, and moving them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from pydantic import ConfigDict, Field, create_model

from app.engine import Command, Seat, Table, Transaction
from app.engine.fields import is_optional
from app.features.characters.model import Character, playable
from app.features.encounters import turn_budget
from app.features.encounters.model import Encounter
from app.features.maps import limits, validation
from app.features.maps.commands.base import OnAScene
from app.features.maps.geometry import areas, grid
from app.features.maps.geometry.walls import wall_geometry
from app.features.maps.limits import Destination, Pixel, Trail, Waypoints
from app.features.maps.model import DarkRange, DarkSight, Point, Scene, Token, TokenField, token_fields
from app.features.maps.movement import placement
from app.features.maps.movement.moves import cut_short, measure, movable_token
from app.features.maps.visibility import Vision
from app.rules import Forbidden, Id, Refusal, _

_EDITABLE = token_fields(TokenField.EDITABLE)


class OnTokens(OnAScene):
    characters: list[Id] = Field(min_length=1, max_length=limits.MAX_TOKENS)

    @property
    def about(self) -> str | None:
        return self.characters[0] if len(self.characters) == 1 else None

    def tokens(self, table: Table, actor: Seat, scene: Scene) -> list[Token]:
        return [movable_token(table, actor, scene, key) for key in dict.fromkeys(self.characters)]


class PlaceTokens(OnTokens):
    """Give characters tokens, each on the nearest free cell. A player can place their own."""

    label = _("New token")
    type: Literal["place_tokens"]
    x: Pixel | None = None
    y: Pixel | None = None
    hidden: bool = Field(False, description="GM only.")

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        if self.hidden and not actor.gm:
            raise Forbidden(_("Only the GM can hide a token."))
        characters = [playable(tx.table, actor, key) for key in dict.fromkeys(self.characters)]
        absent = [character for character in characters if not scene.token(tx.table, character.id)]
        if not actor.gm and not all(character.shown for character in characters):
            raise Forbidden(_("Only the GM can place a character whom the others have not met."))
        _make_room(tx, actor, scene, len(absent))
        unseen = self.hidden or all(character.exposure == "hidden" for character in absent)
        places = _free_cells(tx.table, actor, scene, self._centre(tx.table, actor, scene), unseen)
        for character, (x, y) in zip(absent, places, strict=False):
            key = Token.key(scene.id, character.id)
            tx.put(Token(key, tx.id_and_position()[1], scene.id, character.id, x, y, hidden=self.hidden))

    def _centre(self, table: Table, actor: Seat, scene: Scene) -> Point:
        asked = scene.width / 2 if self.x is None else self.x, scene.height / 2 if self.y is None else self.y
        if actor.gm or scene.fog == "off":
            return asked
        # Anywhere else would be a way to look behind the fog.
        vision = Vision.of(table, scene, actor)
        if party := vision.eyes():
            return party[0].point
        if scene.fog == "brush" and vision.in_sight:
            inside = areas.prepared(vision.in_sight).representative_point()
            return asked if vision.sees(asked) else (inside.x, inside.y)
        if scene.has_own_sight:
            raise Refusal(_("The GM places your first token on this scene."))
        raise Refusal(_("The GM places the party’s first token on this scene."))


def _make_room(tx: Transaction, actor: Seat, scene: Scene, more: int) -> None:
    """Refuse too many tokens. For a player only the party's count, or the refusal would tell of hidden ones."""
    table = tx.table
    if not actor.gm:
        if len(scene.party(table)) + more > (limit := limits.MAX_PARTY_TOKENS):
            raise Refusal(_("A scene can have at most {limit:,} tokens placed by players.", limit=limit))
        return
    if len(table.all(Token)) + more > limits.MAX_TOKENS:
        for token in table.all(Token).values():
            if token.character not in table.all(Character):
                tx.drop(token)
    if len(scene.tokens(table)) + more > limits.MAX_TOKENS:
        raise Refusal(_("A scene can have at most {limit:,} tokens.", limit=limits.MAX_TOKENS))
    validation.require_room_for_tokens(tx.table, more)


def _free_cells(table: Table, actor: Seat, scene: Scene, centre: Point, unseen: bool) -> Iterator[Point]:
    """Where new tokens go. A GM's keep to one side of the walls even without line of sight."""
    centre, tokens = grid.on_scene(scene, centre), scene.tokens(table)
    walls = wall_geometry(table, scene).solid if actor.gm or scene.fog == "sight" else None
    if walls:
        centre = placement.off_the_walls(table, scene, centre)
    # A token that players will see must not step round a hidden one, which would show where that is.
    if actor.gm:
        return placement.free_cells(scene, walls, None, centre, [t for t in tokens if unseen or not t.is_hidden(table)])
    vision = Vision.of(table, scene, actor)
    return placement.free_cells(scene, walls, vision.known, centre, vision.seen_tokens(tokens))


class MoveTokens(OnAScene):
    """Drop tokens. Players move their own, by the cheapest way that walls and the turn allow; the GM any, anywhere."""

    label = _("Move on the map")
    type: Literal["move_tokens"]
    moves: list[Destination] = Field(min_length=1, max_length=limits.MAX_TOKENS)
    waypoints: Waypoints = Field([], description="Points that the first token must pass through, in order.")
    trail: Trail = Field([], description="Ignored, since the server finds the way.", deprecated=True)
    snap: bool = True
    free: bool = Field(False, description="GM only: spend nothing of the turn.")
    aside: bool = Field(False, description="With `free`: if a token is there, take the nearest free cell.")

    @property
    def about(self) -> str | None:
        return self.moves[0].character if len(self.moves) == 1 else None

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        if self.free and not actor.gm:
            raise Forbidden(_("Only the GM can move a token for free."))
        if not actor.gm and len(self.moves) > limits.MAX_MOVED_BY_A_PLAYER:
            raise Refusal(_("A player can move at most {limit} tokens at once.", limit=limits.MAX_MOVED_BY_A_PLAYER))
        # Each token moves once, to the last place given for it.
        steps, start = list({step.character: step for step in self.moves}.values()), tx.table
        encounter = start.one(Encounter)
        for at, step in enumerate(steps):
            token = movable_token(start, actor, scene, step.character)
            acting = encounter and encounter.active == step.character
            if actor.gm and (self.free or len(steps) > 1 or not acting):
                x, y = placement.gm_landing(start, scene, token, (step.x, step.y), self.snap)
                if self.free and self.aside:
                    x, y = placement.clear_of_tokens(tx.table, scene, (x, y), token)
            else:
                x, y = self._walk(tx, start, actor, scene, [step, *steps], [] if at else self.waypoints)
            tx.put(replace(token, x=x, y=y))

    def _walk(
        self, tx: Transaction, start: Table, actor: Seat, scene: Scene, steps: list[Destination], waypoints: list[float]
    ) -> Point:
        """Spend the move, and return where it ends. A GM's move that the rules would not allow spends nothing."""
        move = measure(start, actor, scene, steps, waypoints, self.snap)
        if move.objection and not actor.gm:
            raise Refusal(move.objection)
        if shorter := cut_short(start, actor, scene, steps, move, self.snap):
            move, tx.answer["stopped"] = shorter, True
        if move.halves:
            turn_budget.walk(tx, steps[0].character, move.halves)
        tx.answer.setdefault("way", grid.flat(move.points))
        return move.points[-1]


class _EditTokens(OnTokens):
    """`EditTokens` without its fields, which come from `Token`."""

    model_config = ConfigDict(allow_inf_nan=False)

    gm_only = _("Only the GM can change a token.")
    label = _("Change to a token")

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        # Null clears a field that can be None, and leaves any other as it is.
        sent = {name: getattr(self, name) for name in self.model_fields_set & _EDITABLE.keys()}
        values = {name: value for name, value in sent.items() if value is not None or is_optional(_EDITABLE[name])}
        for token in self.tokens(tx.table, actor, scene):
            edited = replace(token, **values)
            x, y = _resized(tx.table, scene, token, edited.size)
            tx.put(replace(edited, x=x, y=y))
            character = tx.table.all(Character)[token.character]
            if values.get("hidden") is False and character.exposure == "hidden":
                tx.put(replace(character, exposure="unmet"))


_EDIT_FIELDS: dict[str, Any] = {"type": Literal["edit_tokens"]}
_EDIT_FIELDS |= {name: (hint | None, None) for name, hint in _EDITABLE.items()}
EditTokens = create_model(
    "EditTokens",
    __base__=_EditTokens,
    __doc__="Change tokens, such as their size, the light that they carry, or whether they are hidden.",
    **_EDIT_FIELDS,
)


def _resized(table: Table, scene: Scene, token: Token, size: float) -> Point:
    """Where a token stands at its new size. If it was on the grid it stays on it, and on its side of the walls."""
    at = token.point
    if size == token.size or scene.grid != "square" or grid.snapped(scene, at, token.size) != at:
        return at
    # Its top left cell stays if it can, so that growing and shrinking again ends where it began.
    shift = (size - token.size) * scene.cell / 2
    aim = grid.snapped(scene, (token.x + shift, token.y + shift), size)
    return placement.nearest_place(table, scene, at, aim, size)


class SetDarkSight(Command):
    """How far some characters see with no light, on every scene."""

    gm_only = _("Only the GM can say how far someone sees in the dark.")
    label = _("Sight in the dark")
    type: Literal["set_dark_sight"]
    characters: list[Id] = Field(min_length=1, max_length=limits.MAX_TOKENS)
    cells: DarkRange

    def apply(self, tx: Transaction, actor: Seat) -> None:
        # Those of deleted characters are kept for undo, until their room may be needed.
        if len(tx.table.all(DarkSight)) > tx.world.limits.max_characters:
            for stale in tx.table.all(DarkSight).values():
                if stale.character not in tx.table.all(Character):
                    tx.drop(stale)
        for character in (playable(tx.table, actor, key) for key in self.characters):
            sight = DarkSight(DarkSight.key(character.id), character.position, character.id, self.cells)
            if self.cells:
                tx.put(sight)
            elif stored := tx.table.find(DarkSight, sight.id):
                tx.drop(stored)


class RemoveTokens(OnTokens):
    """Take tokens off a scene. Their characters stay."""

    gm_only = _("Only the GM can remove a token.")
    label = _("Removal of a token")
    type: Literal["remove_tokens"]

    def change(self, tx: Transaction, actor: Seat, scene: Scene) -> None:
        for token in self.tokens(tx.table, actor, scene):
            tx.drop(token)
