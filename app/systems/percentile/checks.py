"""The numbers of the basic check, on either die."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from pydantic import Field

from app.dice import Dice, Face
from app.rules import Card, Choice, OddsQuery, Tone, _, join, pgettext, sums
from app.rules.choice import DIFFICULTY
from app.systems.percentile.stats import modifier
from app.systems.percentile.terms import TERMS

Die = Literal["d100", "d20"]
Difficulty = Literal["easy", "normal", "hard", "extreme"]
Edge = Literal["disadvantage", "none", "advantage"]

_EDGES = {"disadvantage": _("Disadvantage"), "none": _("Basic"), "advantage": _("Advantage")}
EDGE = Choice("edge", _("Edge"), _EDGES, "none", sways=True)
KIND = Choice(
    "kind", _("Kind of roll"), {"action": _("Check"), "save": pgettext("kind of roll", "Save")}, "action", sways=True
)
VERDICTS: dict[str, str] = {
    "critical": _("Critical success"),
    "success": _("Success"),
    "failure": _("Failure"),
    "fumble": _("Critical failure"),
}
# The edge that a Luck point turns each edge into.
WITH_LUCK = {"disadvantage": "none", "none": "advantage"}

_D100_SHIFT = {"easy": 25, "normal": 0, "hard": -25, "extreme": -75}
_D20_TARGET = {"easy": 5, "normal": 10, "hard": 15, "extreme": 25}


def net_edge(edges: Iterable[str]) -> str:
    """Any advantage and any disadvantage cancel, and neither stacks."""
    present = set(edges) - {"none"}
    return present.pop() if len(present) == 1 else "none"


@dataclass(frozen=True, slots=True)
class Check:
    stat: int
    die: str
    difficulty: str = "normal"
    edge: str = "none"

    @property
    def sides(self) -> int:
        return 100 if self.die == "d100" else 20

    @property
    def bonus(self) -> int:
        return 0 if self.die == "d100" else modifier(self.stat)

    @property
    def target(self) -> int:
        return self.stat + _D100_SHIFT[self.difficulty] if self.die == "d100" else _D20_TARGET[self.difficulty]

    @property
    def keeps_low(self) -> bool:
        return (self.die == "d100") == (self.edge == "advantage")

    def chance_of(self, face: int) -> float:
        """The chance that the kept die shows `face`."""
        beaten = self.sides - face if self.keeps_low else face - 1
        return 1 / self.sides if self.edge == "none" else (2 * beaten + 1) / self.sides**2

    def outcome(self, face: int) -> Tone:
        if self.die == "d100":
            critical, fumble, made = face <= 5, face >= 96, face <= self.target
        else:
            critical, fumble, made = face == 20, face == 1, face + self.bonus >= self.target
        return "critical" if critical else "fumble" if fumble else "success" if made else "failure"

    def roll(self, title: str, stat_name: str, dice: Dice) -> Card:
        values = [dice(self.sides) for _die in range(1 if self.edge == "none" else 2)]
        kept = values.index(min(values) if self.keeps_low else max(values))
        faces = [Face(value, self.sides, index == kept) for index, value in enumerate(values)]
        term = self.die if len(faces) == 1 else f"2{self.die}{'kl' if self.keeps_low else 'kh'}"
        tone = self.outcome(values[kept])
        if self.die == "d100":
            needs = _("needs {target} or less", target=self.target)
        else:
            needs = _("needs {target} or more", target=self.target)
        pieces, total = sums(term, faces, [(TERMS.label(stat_name), self.bonus)])
        return Card(self._title(title), pieces, total, VERDICTS[tone], tone, needs, chance=float(chance(self)))

    def _title(self, name: str) -> str:
        picks = ((DIFFICULTY, self.difficulty), (EDGE, self.edge))
        unusual = [choice.options[pick] for choice, pick in picks if pick != choice.default]
        return _("{title} ({terms})", title=name, terms=join(", ", unusual)) if unusual else name


@lru_cache(maxsize=4096)
def chance(check: Check) -> Fraction:
    # Whatever the target, a twentieth of the faces is a critical success and a twentieth a critical failure.
    sides, critical = check.sides, check.sides // 20
    good = check.target if check.die == "d100" else sides + 1 - (check.target - check.bonus)
    good = min(max(good, critical), sides - critical)
    pairs = {"none": good * sides, "advantage": sides**2 - (sides - good) ** 2, "disadvantage": good**2}
    return Fraction(pairs[check.edge], sides**2)


class CheckOdds(OddsQuery):
    stat: int = Field(ge=0)
    die: Die = "d100"
    difficulty: Difficulty = "normal"
    edge: Edge = "none"

    def success(self) -> Fraction:
        return chance(Check(self.stat, self.die, self.difficulty, self.edge))
