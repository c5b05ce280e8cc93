"""A token about to move, with what its mover knows: the ground, the walls, and who stands where."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from app.engine import Table
from app.features.characters.model import Character
from app.features.maps import grid, placing, seeing
from app.features.maps.barriers import barriers_of
from app.features.maps.finding import is_hidden, layer, tokens_on
from app.features.maps.gridless import short_way
from app.features.maps.limits import MAX_CELLS_SEARCHED
from app.features.maps.model import Paint, Point, Scene, Sight, Token
from app.features.maps.pathfinding import Blocker, Way, cheapest_way
from app.features.maps.terrain import terrain_of


class Mover:
    """With `from_memory`, a player's mover takes each door to be as the party last saw it."""

    def __init__(self, table: Table, scene: Scene, token: Token, gm: bool, from_memory: bool = False) -> None:
        self.table, self.scene, self.token, self.gm = table, scene, token, gm
        flipped = layer(table, Sight, scene).unnoticed_doors if from_memory and not gm else ()
        barriers = barriers_of(table, scene, flipped) if scene.fog == "sight" else None
        tokens = [other for other in tokens_on(table, scene) if other.id != token.id]
        if gm:
            self.terrain = terrain_of(scene, barriers, None, layer(table, Paint, scene).hindering)
            # Even a GM's move shows its cost to the players, so it must not go round a hidden token.
            self.others = [other for other in tokens if not is_hidden(table, other)]
        else:
            known = seeing.known_ground(table, scene) if barriers else None
            self.terrain = terrain_of(scene, barriers, known, seeing.known_hindering(table, scene))
            self.others = seeing.seen_tokens(table, scene, tokens)

    def landing(self, token: Token, aim: Point, snap: bool) -> Point:
        """A large token that has no room on a corner of the grid, as in a narrow passage, takes a cell's centre."""
        if self.gm:
            return placing.gm_landing(self.table, self.scene, token, aim, snap)
        place = grid.landing(self.scene, aim, token.size, snap)
        return place if token.size <= 1 or self.terrain.can_stand_at(place) else grid.landing(self.scene, aim, 1, snap)

    def move_with(self, places: Mapping[str, Point], snap: bool) -> None:
        """Take the tokens of these characters to stand where they are going."""
        for at, other in enumerate(self.others):
            if other.character in places:
                x, y = self.landing(other, places[other.character], snap)
                self.others[at] = replace(other, x=x, y=y)

    def objection_to(self, place: Point) -> str:
        """Why the token cannot end there, if someone is in its way."""
        under = (other for other in self.others if placing.overlap(self.scene, place, self.token.size, other))
        names = [self.table.all(Character)[other.character].name for other in under]
        return f"{min(names)} is already there." if names else ""

    def way(self, stops: list[Point], past_anyone: bool = False) -> Way | None:
        """The cheapest from each stop to the next. All the legs share one budget of cells to search."""
        blockers = () if past_anyone else self._blockers()
        points, length, cost, budget = stops[:1], 0.0, 0.0, MAX_CELLS_SEARCHED
        for start, end in (leg for leg in pairwise(stops) if leg[0] != leg[1]):
            if self.scene.grid == "none":
                leg = short_way(self.terrain, start, end, blockers, budget)
            else:
                leg = cheapest_way(self.terrain, start, end, self.token.size, blockers, budget)
            if leg is None:
                return None
            points, length, cost = points + leg.points[1:], length + leg.length, cost + leg.cost
            budget -= leg.searched
        return Way(points if len(points) > 1 else points * 2, length, cost)

    def _blockers(self) -> tuple[Blocker, ...]:
        """Those of the other side who are on their feet, unless the token starts on top of them."""
        characters, token = self.table.all(Character), self.token
        foes = (
            t for t in self.others if characters[t.character].is_opponent != characters[token.character].is_opponent
        )
        role = (foe for foe in foes if characters[foe.character].sheet.health() != "Down")
        apart = (foe for foe in role if not placing.overlap(self.scene, (token.x, token.y), token.size, foe))
        return tuple(Blocker((foe.x, foe.y), foe.size / 2) for foe in apart)
