"""Rolls the dice of one expression, term by term, and remembers every face."""

from collections.abc import Callable, Sequence

from app.dice.arithmetic import Exact
from app.dice.limits import DiceLimits, check_limit
from app.dice.result import Face
from app.dice.tree import Pool, Selection, kept_ranks

# Given a number of sides, returns 1 to that number.
Dice = Callable[[int], int]


def dropped_positions(values: Sequence[Exact], selections: tuple[Selection, ...]) -> set[int]:
    if not selections:
        return set()
    ranked = sorted(range(len(values)), key=values.__getitem__)
    kept = kept_ranks(selections, len(values))
    return {*ranked[: kept.start], *ranked[kept.stop :]}


def drop(faces: list[Face], start: int, stop: int) -> None:
    faces[start:stop] = [Face(value, sides, False) for value, sides, _ in faces[start:stop]]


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
        """The values that are kept. Value `n` came from the faces between edges `n` and `n + 1`."""
        dropped = dropped_positions(values, selections)
        for position in dropped:
            drop(self.faces, edges[position], edges[position + 1])
        return [value for position, value in enumerate(values) if position not in dropped]

    def _roll_die(self, pool: Pool, values: list[int], edges: list[int]) -> None:
        value = face = self._settled_face(pool)
        while face in pool.explodes:
            if not pool.compounds:
                values.append(pool.bound(value))
                edges.append(len(self.faces))
                value = 0
            self._count_extra_die()
            face = self._settled_face(pool)
            value += face
        values.append(pool.bound(value))
        edges.append(len(self.faces))

    def _settled_face(self, pool: Pool) -> int:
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
        check_limit(self._extra_dice, self._max_extra_dice, "extra dice from explosions and rerolls")
