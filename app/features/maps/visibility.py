"""What a viewer who is not a GM can see of a scene."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from app.engine import Seat, Table
from app.features.characters.model import Character
from app.features.maps.geometry import areas
from app.features.maps.geometry.ground import Ground, Sectors
from app.features.maps.model import Area, Door, Explored, Paint, Point, Scene, Sight, Token

# In pixels. A closed door lies on the very edge of sight, and must count as seen.
DOOR_MARGIN = 1.0


@dataclass(frozen=True)
class Vision:
    """What one seat, or the whole party, sees and knows of a scene. Make one with `of`."""

    table: Table
    scene: Scene
    seat_id: str | None
    """None for the party."""

    @classmethod
    def of(cls, table: Table, scene: Scene, seat: Seat | None) -> "Vision":
        """With a GM or no seat, the party's. A display has no tokens, so with `own` sight it sees what is revealed."""
        return cls(table, scene, seat.id if seat and not seat.gm and scene.has_own_sight else None)

    @cached_property
    def of_each_player(self) -> "list[Vision]":
        """The visions that make up the party's: each player's on the scene, or on a private one everybody's."""
        if not self.scene.has_own_sight:
            return [Vision(self.table, self.scene, None)]
        seats = self.scene.players(self.table) if self.is_exploring else self.table.players
        return [Vision(self.table, self.scene, seat.id) for seat in seats]

    @cached_property
    def sight(self) -> Sight:
        return Sight.of(self.table, self.scene, self.seat_id)

    @property
    def is_exploring(self) -> bool:
        """Whether it is on a player's screen. Nothing is explored while the GM prepares in private."""
        if self.seat_id is None:
            return self.scene.is_shown(self.table)
        return self.scene.is_shown_to(self.table, self.table.seats[self.seat_id])

    @cached_property
    def in_sight(self) -> Area | None:
        """The ground on which tokens are seen. None is the whole scene."""
        if self.scene.fog == "off":
            return None
        if self.scene.fog == "sight" and self.sight.id in self.table.all(Sight):
            return self.sight.live
        return Paint.of(self.table, self.scene).revealed

    @cached_property
    def explored(self) -> Ground:
        earlier = Ground.of(self.scene, self.sight.explored)
        stored = map(self.table.all(Explored).get, _keys_of_parts(self.scene.id, self.seat_id, earlier.sectors))
        return Ground(
            earlier.sectors, tuple(new.area if new else old for new, old in zip(stored, earlier.parts, strict=True))
        )

    @cached_property
    def known(self) -> Ground | None:
        """The ground that is seen or remembered. None is the whole scene."""
        if self.in_sight is None:
            return None
        paint = Paint.of(self.table, self.scene)
        if self.scene.fog == "brush":
            return Ground.of(self.scene, paint.revealed)
        unexplored = paint.revealed if self.is_exploring else self.in_sight
        return (self.explored - Ground.of(self.scene, paint.covered)) | Ground.of(self.scene, unexplored)

    def knows(self, point: Point) -> bool:
        return self.known is None or self.known.contains(point)

    def sees(self, point: Point) -> bool:
        return areas.contains(self.in_sight, point)

    def looks_through(self, token: Token) -> bool:
        """Whether this viewer always sees a token, and sees what it sees."""
        character = self.table.all(Character)[token.character]
        return token.is_in_party(self.table) and self.seat_id in (None, character.owner_id, character.borrower_id)

    def eyes(self) -> list[Token]:
        return [token for token in self.scene.tokens(self.table) if self.looks_through(token)]

    def is_in_sight(self, token: Token) -> bool:
        """Whether the token's centre is in sight, or for a large token any corner cell. Never if it is hidden."""
        if token.is_hidden(self.table):
            return False
        out = (token.size - 1) / 2 * self.scene.cell
        corners = [(token.x + i, token.y + j) for i in (-out, out) for j in (-out, out)] if token.size >= 2 else []
        return any(map(self.sees, [token.point, *corners]))

    def sees_token(self, token: Token) -> bool:
        """Whether a token is seen, or on a private scene whether it would be once the scene is shown."""
        # Whoever is on a scene has met all that they see there, so there is no need to ask who has.
        met = self.table.all(Character)[token.character].is_met or not self.is_exploring
        return self.looks_through(token) or (met and self.is_in_sight(token))

    def maybe_in_sight(self, tokens: list[Token]) -> list[Token]:
        """A quick first filter for hundreds of tokens: it drops the small ones out of sight, except the viewer's."""
        lit = areas.contains_each(self.in_sight, [token.point for token in tokens])
        return [t for t, is_lit in zip(tokens, lit, strict=True) if is_lit or t.size >= 2 or self.looks_through(t)]

    def seen_tokens(self, tokens: list[Token]) -> list[Token]:
        return [token for token in self.maybe_in_sight(tokens) if self.sees_token(token)]

    def sees_door(self, door: Door) -> bool:
        if door.secret and door.state != "open":
            return False
        return areas.contains_each(self.in_sight, [door.middle], DOOR_MARGIN)[0]

    def known_hindering(self) -> Area:
        hindering = Paint.of(self.table, self.scene).hindering
        if not hindering or self.known is None:
            return hindering
        return areas.intersection(hindering, self.known.around(areas.prepared(hindering).bounds))


@lru_cache(maxsize=256)
def _keys_of_parts(scene_id: str, seat_id: str | None, sectors: Sectors) -> tuple[str, ...]:
    return tuple(Explored.key(scene_id, seat_id, sector) for sector in sectors.all)


def picture_for(table: Table, seat: Seat, scene: Scene) -> Ground | None:
    """The part of a scene's picture that a seat may be sent. None is all of it."""
    if seat.gm:
        return None
    return Vision.of(table, scene, seat).known if scene.is_shown_to(table, seat) else Ground.of(scene, "")
