"""Rolls the dice of one expression, term by term, and remembers every face."""

from collections.abc import Callable, Sequence

from app.dice.arithmetic import Exact
from app.dice.errors import too_big
from app.dice.limits import DiceLimits
from app.dice.result import Face
from app.dice.tree import Pool, Selection, kept_ranks
from app.i18n import ngettext

# Given a number of sides, returns 1 to that number.
Dice = Callable[[int], int]


class Throw:
    def __init__(self, dice: Dice, limits: DiceLimits) -> None:
        self._dice = dice
        self._max_extra_dice = limits.max_extra_dice
        self._extra_dice = 0
        self.faces: list[Face] = []
        # Where in `faces` each dice term ends.
        self.term_ends: list[int] = []

    def roll_pool(self, pool: Pool) -> Exact:
        values: list[int] = []
        edges = [len(self.faces)]
        for _ in range(pool.size):
            self._roll_die(pool, values, edges)
        self.term_ends.append(len(self.faces))
        return sum(map(pool.score, self.select(values, edges, pool.selections)))

    def select(self, values: Sequence[Exact], edges: list[int], selections: tuple[Selection, ...]) -> list[Exact]:
        """The values that are kept. The faces of the others are marked: `edges[n]` is where value n's faces start."""
        if not selections:
            return list(values)
        ranked, kept = sorted(range(len(values)), key=values.__getitem__), kept_ranks(selections, len(values))
        dropped = {*ranked[: kept.start], *ranked[kept.stop :]}
        for position in dropped:
            span = slice(edges[position], edges[position + 1])
            self.faces[span] = [Face(value, sides, False) for value, sides, _ in self.faces[span]]
        return [value for position, value in enumerate(values) if position not in dropped]

    def _roll_die(self, pool: Pool, values: list[int], edges: list[int]) -> None:
        value = face = self._rerolled_face(pool)
        while face in pool.explodes:
            if not pool.compounds:
                values.append(pool.bound(value))
                edges.append(len(self.faces))
                value = 0
            self._count_extra_die()
            face = self._rerolled_face(pool)
            value += face
        values.append(pool.bound(value))
        edges.append(len(self.faces))

    def _rerolled_face(self, pool: Pool) -> int:
        sides, offset = len(pool.faces), pool.faces.start - 1
        face = self._dice(sides) + offset
        while face in pool.rerolls:
            self.faces.append(Face(face, sides, False))
            self._count_extra_die()
            face = self._dice(sides) + offset
            if pool.reroll_once:
                break
        self.faces.append(Face(face, sides))
        return face

    def _count_extra_die(self) -> None:
        self._extra_dice += 1
        if self._extra_dice > self._max_extra_dice:
            raise too_big(
                ngettext(
                    "{count:,} extra die from explosions and rerolls",
                    "{count:,} extra dice from explosions and rerolls",
                    self._max_extra_dice,
                )
            )
